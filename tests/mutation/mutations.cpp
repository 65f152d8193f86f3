#include "tests/mutation/mutations.h"

#include "qa/geometry/triangle.h"
#include "qa/motion/skinning.h"
#include "tests/support/mesh_edit.h"

namespace fitgate::testing {
namespace {

constexpr float spot_radius_m = 0.04F;

/// A vertex of a garment that can be seen from outside, and what lies straight under it.
struct PlantingSpot {
    std::size_t part = 0;
    std::uint32_t vertex = 0;
    Vec3 outward;
    std::size_t part_under = 0;
    float gap_m = 0;
};

/// Vertices that lie together share one.
std::vector<Vec3> welded_normals(const Mesh& mesh) {
    std::map<std::array<float, 3>, Vec3> sums;
    const auto sum_at = [&](const Vec3& point) -> Vec3& {
        return sums.try_emplace({point.x(), point.y(), point.z()}, Vec3::Zero()).first->second;
    };
    for (const Triangle& face : mesh.triangles) {
        const Corners corners{mesh.positions[face[0]], mesh.positions[face[1]], mesh.positions[face[2]]};
        for (const Vec3& corner : corners) sum_at(corner) += area_vector(corners);
    }
    std::vector<Vec3> normals;
    normals.reserve(mesh.positions.size());
    for (const Vec3& position : mesh.positions) normals.emplace_back(sum_at(position).normalized());
    return normals;
}

/// The distance to the first triangle of the mesh, by trying them all. Bind space is the rest pose.
float distance_along(const Mesh& mesh, const Vec3& from, const Vec3& direction) {
    float nearest = INFINITY;
    for (const Triangle& face : mesh.triangles) {
        const Vec3& corner = mesh.positions[face[0]];
        const Vec3 first = mesh.positions[face[1]] - corner;
        const Vec3 second = mesh.positions[face[2]] - corner;
        const Vec3 across = direction.cross(second);
        const float u = (from - corner).dot(across) / first.dot(across);
        if (!(u >= 0 && u <= 1)) continue;
        const Vec3 along = (from - corner).cross(first) / first.dot(across);
        if (direction.dot(along) >= 0 && u + direction.dot(along) <= 1 && second.dot(along) > 1e-4F)
            nearest = std::min(nearest, second.dot(along));
    }
    return nearest;
}

std::optional<PlantingSpot> find_spot(const Character& character, std::mt19937& random,
                                      const std::function<bool(const PlantingSpot&)>& suits) {
    constexpr int most_tries = 400;
    constexpr float widest_gap_m = 0.04F;
    std::vector<std::pair<std::size_t, std::uint32_t>> vertices;
    for (std::size_t part = 0; part < character.parts.size(); ++part) {
        if (character.parts[part].role != Role::garment || character.parts[part].declared.allow_through) continue;
        for (std::uint32_t vertex = 0; vertex < character.parts[part].mesh.positions.size(); ++vertex)
            vertices.emplace_back(part, vertex);
    }
    for (int attempt = 0; attempt < most_tries; ++attempt) {
        const auto [part, vertex] = vertices[random() % vertices.size()];
        const Vec3 point = character.parts[part].mesh.positions[vertex];
        PlantingSpot spot{part, vertex, welded_normals(character.parts[part].mesh)[vertex], part, widest_gap_m};
        bool is_seen = true;
        for (std::size_t other = 0; other < character.parts.size() && is_seen; ++other) {
            const Mesh& mesh = character.parts[other].mesh;
            is_seen = std::isinf(distance_along(mesh, point, spot.outward));
            const float gap_m = other == part ? INFINITY : distance_along(mesh, point, -spot.outward);
            if (gap_m < spot.gap_m) std::tie(spot.part_under, spot.gap_m) = std::pair(other, gap_m);
        }
        if (is_seen && spot.part_under != part && suits(spot)) return spot;
    }
    return std::nullopt;
}

/// A mutation at a spot over skin, or over another garment.
Mutation at_spot(std::string name, Role under, bool draws_all_skin,
                 const std::function<void(Character&, const PlantingSpot&)>& plant,
                 const std::function<bool(const Character&, const PlantingSpot&)>& suits = {}) {
    return {std::move(name), true, draws_all_skin, [=](Character& character, std::mt19937& random) {
                const auto spot = find_spot(character, random, [&](const PlantingSpot& found) {
                    const Part& part = character.parts[found.part_under];
                    return part.role == under && !part.declared.allow_through &&
                           (under != Role::skin || draws_all_skin || part.declared.culled) &&
                           (!suits || suits(character, found));
                });
                if (spot) plant(character, *spot);
                return spot.has_value();
            }};
}

/// Sinks the cloth around the spot until it is 8 mm under what it covered.
void plant_dent(Character& character, const PlantingSpot& spot) {
    std::vector<Vec3>& positions = character.parts[spot.part].mesh.positions;
    const Vec3 centre = positions[spot.vertex];
    for (Vec3& position : positions) {
        if ((position - centre).norm() < spot_radius_m) position -= (spot.gap_m + 0.008F) * spot.outward;
    }
}

/// The part that a camera straight over the spot sees, at every 5 mm around it.
std::vector<std::size_t> parts_seen_around(const Character& character, const Vec3& centre, const Vec3& outward) {
    constexpr int half_width = 7;
    const Vec3 right = outward.unitOrthogonal();
    std::vector<Mesh> in_view;
    for (const Part& part : character.parts) {
        Mesh& mesh = in_view.emplace_back();
        mesh.positions = part.mesh.positions;
        for (const Triangle& face : part.mesh.triangles) {
            Eigen::AlignedBox2f bounds;
            for (const Vec3& corner : corners_of(mesh.positions, face))
                bounds.extend(Vec2((corner - centre).dot(right), (corner - centre).dot(outward.cross(right))));
            if (bounds.exteriorDistance(Vec2::Zero()) < 2 * spot_radius_m) mesh.triangles.push_back(face);
        }
    }
    std::vector<std::size_t> seen;
    std::vector<float> distances_m(in_view.size());
    for (int row = -half_width; row <= half_width; ++row) {
        for (int column = -half_width; column <= half_width; ++column) {
            const Vec3 from = centre + 0.3F * outward + 0.005F * (row * right + column * outward.cross(right));
            std::ranges::transform(in_view, distances_m.begin(),
                                   [&](const Mesh& mesh) { return distance_along(mesh, from, -outward); });
            seen.push_back(std::ranges::min_element(distances_m) - distances_m.begin());
        }
    }
    return seen;
}

/// A vertex on a hem has a normal that runs along the cloth, and pushing it there uncovers nothing. So a change is a
/// fault only if a camera that is not steeply below sees 3 cm² of the garment give way to what was under it.
template <auto Plant>
bool uncovers_something(const Character& character, const PlantingSpot& spot) {
    constexpr int fewest_rays = 12;
    if (spot.outward.y() < -0.5F) return false;
    Character changed = character;
    Plant(changed, spot);
    const Vec3& centre = character.parts[spot.part].mesh.positions[spot.vertex];
    const std::vector<std::size_t> before = parts_seen_around(character, centre, spot.outward);
    const std::vector<std::size_t> after = parts_seen_around(changed, centre, spot.outward);
    int uncovered = 0;
    for (std::size_t ray = 0; ray < before.size(); ++ray)
        uncovered += before[ray] == spot.part && after[ray] == spot.part_under ? 1 : 0;
    return uncovered >= fewest_rays;
}

void plant_hole(Character& character, const PlantingSpot& spot) {
    Mesh& mesh = character.parts[spot.part].mesh;
    std::vector<std::uint32_t> kept;
    for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
        const auto is_near = [&](std::uint32_t vertex) {
            return (mesh.positions[vertex] - mesh.positions[spot.vertex]).norm() < spot_radius_m / 2;
        };
        if (std::ranges::none_of(mesh.triangles[face], is_near)) kept.push_back(face);
    }
    mesh = select_triangles(mesh, kept);
}

/// The joint on the other side of the body, or the same one.
std::uint32_t twin_joint(const Character& character, const Mesh& mesh, std::uint32_t joint) {
    std::string name = character.skeleton[mesh.joints[joint].bone].name;
    if (name.ends_with("_l") || name.ends_with("_r")) name.back() = name.back() == 'l' ? 'r' : 'l';
    const auto twin = std::ranges::find(mesh.joints, find_bone(character.skeleton, name), &Joint::bone);
    return twin == mesh.joints.end() ? joint : static_cast<std::uint32_t>(twin - mesh.joints.begin());
}

bool is_on_a_limb(const Character& character, const PlantingSpot& spot) {
    const Mesh& mesh = character.parts[spot.part].mesh;
    const std::uint32_t joint = mesh.influences_of(spot.vertex)[0].joint;
    return twin_joint(character, mesh, joint) != joint;
}

void plant_swapped_weights(Character& character, const PlantingSpot& spot) {
    Mesh& mesh = character.parts[spot.part].mesh;
    edit_influences(mesh, [&](std::size_t vertex, std::vector<Influence>& influences) {
        if ((mesh.positions[vertex] - mesh.positions[spot.vertex]).norm() > spot_radius_m) return;
        for (Influence& influence : influences) influence.joint = twin_joint(character, mesh, influence.joint);
    });
}

void plant_swapped_layers(Character& character, const PlantingSpot& spot) {
    std::swap(character.parts[spot.part].declared.layer, character.parts[spot.part_under].declared.layer);
}

bool has_layers_in_order(const Character& character, const PlantingSpot& spot) {
    const std::optional<int>& under = character.parts[spot.part_under].declared.layer;
    return under && character.parts[spot.part].declared.layer > under;
}

void plant_inflation(Character& character, const PlantingSpot& spot) {
    Mesh& mesh = character.parts[spot.part].mesh;
    const std::vector<Vec3> normals = welded_normals(mesh);
    for (std::size_t i = 0; i < normals.size(); ++i) mesh.positions[i] += 0.03F * normals[i];
}

}  // namespace

std::vector<Mutation> planted_faults() {
    return {
        at_spot("Dent into drawn skin", Role::skin, true, plant_dent, uncovers_something<plant_dent>),
        at_spot("Dent into culled skin", Role::skin, false, plant_dent, uncovers_something<plant_dent>),
        at_spot("Dent into a garment", Role::garment, false, plant_dent, uncovers_something<plant_dent>),
        at_spot("Weights from the other side", Role::skin, true, plant_swapped_weights, is_on_a_limb),
        at_spot("Faces deleted over culled skin", Role::skin, false, plant_hole, uncovers_something<plant_hole>),
        at_spot("Two layers swapped", Role::garment, false, plant_swapped_layers, has_layers_in_order),
        at_spot("Garment 30 mm too large", Role::skin, false, plant_inflation),
    };
}

}  // namespace fitgate::testing
