#include "qa/shells/segment.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/geometry/joined_mesh.h"
#include "qa/geometry/point_grid.h"
#include "qa/geometry/triangle.h"
#include "qa/io/json.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/model/words.h"
#include "qa/motion/skinning.h"
#include "qa/shells/body_zones.h"

namespace fitgate::segments {
namespace {

using FacesBySegment = std::map<std::string, std::vector<std::uint32_t>>;

/// "eyes", "eyebrows", or nothing.
std::string feature_named(const Part& part, const Material& material) {
    for (const std::string& name : {material.name, part.name}) {
        if (has_word(name, {"eyebrow", "eyebrows", "brow", "brows"})) return "eyebrows";
        if (has_word(name, {"eye", "eyes", "eyeball", "eyeballs", "eyelash", "eyelashes", "lashes", "cornea"}))
            return "eyes";
    }
    return {};
}

std::string segment_at(const Place& place) {
    static const std::array<std::string, 10> names{"leg_upper", "torso",     "torso", "neck",      "head",
                                                   "arm_upper", "arm_lower", "hand",  "leg_lower", "foot"};
    const bool is_in_the_middle = place.zone >= Zone::belly && place.zone <= Zone::head;
    return names.at(static_cast<std::size_t>(place.zone)) + (is_in_the_middle ? "" : place.side < 0 ? "_r" : "_l");
}

/// The plane between the tops of the thighs, with its normal to the left.
Eigen::Hyperplane<float, 3> midplane(std::span<const Place> bone_places, std::span<const Affine> world) {
    const auto top_of_thigh = [&](int side) -> Vec3 {
        const auto thigh = std::ranges::find_if(
            bone_places, [&](const Place& place) { return place.zone == Zone::hips && place.side == side; });
        if (thigh == bone_places.end()) return Vec3::UnitX() * side;
        return world[thigh - bone_places.begin()].translation();
    };
    return {(top_of_thigh(1) - top_of_thigh(-1)).normalized(), (top_of_thigh(1) + top_of_thigh(-1)) / 2};
}

/// The foot also takes the faces of the lower leg that touch it.
void overlap_ankle(const Mesh& mesh, std::span<const Vec3> rest_m, std::span<const std::uint32_t> leg,
                   std::vector<std::uint32_t>& foot) {
    constexpr float same_place_m = 1e-5F;
    PointGrid grid(rest_m.size(), same_place_m);
    for (const std::uint32_t face : foot) {
        for (const std::uint32_t vertex : mesh.triangles[face]) grid.find_or_add(rest_m[vertex], 1);
    }
    const auto is_of_foot = [&](std::uint32_t vertex) { return grid.find_or_add(rest_m[vertex], 0) == 1; };
    std::ranges::copy_if(leg, std::back_inserter(foot),
                         [&](std::uint32_t face) { return std::ranges::any_of(mesh.triangles[face], is_of_foot); });
}

FacesBySegment sort_faces(const Part& part, std::span<const Place> bone_places, const Posture& rest) {
    const Mesh& mesh = part.mesh;
    const std::vector<Vec3> rest_m = skin_mesh(mesh, rest);
    const auto middle = midplane(bone_places, rest.world);
    std::vector<Place> places;
    for (std::uint32_t vertex = 0; vertex < rest_m.size(); ++vertex)
        places.push_back(place_of_vertex(mesh, vertex, bone_places));
    std::vector<std::string> features;
    for (const Material& material : mesh.materials) features.push_back(feature_named(part, material));

    FacesBySegment faces;
    for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
        const Triangle& triangle = mesh.triangles[face];
        Place place = place_of_face({places[triangle[0]], places[triangle[1]], places[triangle[2]]});
        if (place.zone == Zone::hips)
            place.side = middle.signedDistance(centre_of(corners_of(rest_m, triangle))) < 0 ? -1 : 1;
        const std::string& feature = features[mesh.triangle_materials[face]];
        faces[feature.empty() ? segment_at(place) : feature].push_back(face);
        if (feature.empty() && place.zone == Zone::chest) faces["torso_upper"].push_back(face);
    }
    for (const std::string side : {"_l", "_r"})
        overlap_ankle(mesh, rest_m, faces["leg_lower" + side], faces["foot" + side]);
    return faces;
}

}  // namespace

Character segment_body(const Character& body) {
    const std::vector<Place> bone_places = places_of_bones(body.skeleton);
    const Posture rest = rest_posture(body.skeleton);
    std::map<std::string, std::vector<Mesh>> pieces;
    for (const Part& part : body.parts) {
        for (const auto& [segment, faces] : sort_faces(part, bone_places, rest)) {
            if (!faces.empty()) pieces[segment].push_back(select_triangles(part.mesh, faces));
        }
    }

    Character segmented{body.name, body.skeleton, {}};
    std::vector<std::string> empty;

    for (const std::string& segment : default_segments) {
        const std::string name = segment_part_name(segment);
        if (pieces.contains(segment)) {
            segmented.parts.push_back({name,
                                       name,
                                       body.parts[0].file,
                                       Role::skin,
                                       {.role = Role::skin},
                                       join_meshes(std::move(pieces[segment]), body.skeleton)});
        } else if (segment != "eyes" && segment != "eyebrows") {
            empty.push_back(segment);
        }
    }
    if (empty.empty()) return segmented;
    throw InputError(
        fmt::format("{}: no skin follows the bones of {}.\nGive a whole skinned body, on a rig whose bones are named "
                    "like spine, neck, head, upperarm, lowerarm, hand, thigh, calf and foot.",
                    body.parts.empty() ? body.name : body.parts[0].file, join(empty)));
}

std::string coverage_json(const Hiding& hiding) {
    return to_text({{"hides", hiding.hides},
                    {"torso_variant", hiding.swaps_in_upper_torso ? "upper" : "full"},
                    {"multi_region", hiding.multi_region}});
}

std::string segment_in_name(std::string_view name) {
    const std::string prefix = segment_part_name("");
    if (!name.starts_with(prefix)) return {};
    name.remove_prefix(prefix.size());
    return std::string(name.substr(0, name.find('.')));
}

}  // namespace fitgate::segments
