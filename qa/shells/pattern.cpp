#include "qa/shells/pattern.h"

#include <algorithm>
#include <map>

#include "qa/geometry/joined_mesh.h"
#include "qa/geometry/point_grid.h"
#include "qa/geometry/points.h"
#include "qa/geometry/topology.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/shells/segment.h"

namespace fitgate::shell {
namespace {

PatternPoint between(const PatternPoint& from, const PatternPoint& to, float share) {
    PatternPoint point{from.skin_m + share * (to.skin_m - from.skin_m),
                       from.lift_m + share * (to.lift_m - from.lift_m)};
    for (const Influence& own : from.weights) point.weights.push_back({own.joint, own.weight * (1 - share)});
    for (const Influence& own : to.weights) {
        auto same = std::ranges::find(point.weights, own.joint, &Influence::joint);
        if (same == point.weights.end()) same = point.weights.insert(same, {own.joint, 0});
        same->weight += own.weight * share;
    }
    for (std::size_t i = 0; i < from.morph_offsets.size(); ++i)
        point.morph_offsets.emplace_back(from.morph_offsets[i] + share * (to.morph_offsets[i] - from.morph_offsets[i]));
    return point;
}

PatternPoint point_of(const Mesh& mesh, std::uint32_t vertex) {
    PatternPoint point{mesh.positions[vertex]};
    point.weights.assign(mesh.influences_of(vertex).begin(), mesh.influences_of(vertex).end());
    for (const MorphTarget& morph : mesh.morphs) point.morph_offsets.push_back(morph.offsets[vertex]);
    return point;
}

/// The winding says which way cloth is lifted, and which side of a border is bare.
void wind_outwards(Pattern& pattern, const Vec3& middle_m) {
    double volume_m3 = 0;
    for (const PatternFace& face : pattern.faces) {
        const Corners corners = pattern.corners(face);
        volume_m3 += area_vector(corners).dot(corners[0] - middle_m) / 6;
    }
    if (volume_m3 >= 0) return;
    for (PatternFace& face : pattern.faces) {
        flip(face.points);
        std::swap(face.uvs[1], face.uvs[2]);
    }
}

}  // namespace

Pattern::Pattern(const Character& body) {
    std::vector<Mesh> meshes;
    std::vector<SegmentSet> segment_of_face;
    for (const Part& part : body.parts) {
        const std::string segment = segments::segment_in_name(part.name);
        if (segment == "eyes" || segment == "eyebrows") continue;
        if (segments.empty() || segments.back() != segment) segments.push_back(segment);
        if (segments.size() > 64)
            throw InputError(part.file + ": a shell takes at most 64 segments.\nJoin some of them.");
        meshes.push_back(bound_at_rest(part.mesh, body.skeleton));
        segment_of_face.insert(segment_of_face.end(), part.mesh.triangles.size(),
                               SegmentSet{1} << (segments.size() - 1));
    }
    const Mesh skin = join_meshes(std::move(meshes), body.skeleton);
    joints = skin.joints;
    has_uvs = !skin.uvs.empty();
    for (const MorphTarget& morph : skin.morphs)
        morphs.push_back({morph.name, morph.rest_weight, {}, {}, morph.response});

    // Unwelded, the offset would crack at every UV seam and every border between segments.
    constexpr float same_place_m = 1e-4F;
    PointGrid grid(skin.positions.size(), same_place_m);
    std::vector<std::uint32_t> point_of_vertex;
    for (std::uint32_t vertex = 0; vertex < skin.positions.size(); ++vertex) {
        point_of_vertex.push_back(grid.find_or_add(skin.positions[vertex], points.size()));
        if (point_of_vertex.back() == points.size()) points.push_back(point_of(skin, vertex));
    }
    std::map<Triangle, std::size_t> known;
    for (std::size_t i = 0; i < skin.triangles.size(); ++i) {
        PatternFace face;
        for (int corner = 0; corner < 3; ++corner) {
            face.points[corner] = point_of_vertex[skin.triangles[i][corner]];
            face.uvs[corner] = has_uvs ? skin.uvs[skin.triangles[i][corner]] : Vec2::Zero();
        }
        Triangle sorted = face.points;
        std::ranges::sort(sorted);
        if (sorted[0] == sorted[1] || sorted[1] == sorted[2]) continue;
        const auto [entry, is_new] = known.try_emplace(sorted, faces.size());
        if (is_new) faces.push_back(face);
        faces[entry->second].segments |= segment_of_face[i];
    }
    if (faces.empty())
        throw InputError(body.name + ": the body has no skin to lay cloth on.\nExport it whole, in metres.");
    wind_outwards(*this, box_around(skin.positions).center());
}

SegmentSet Pattern::segments_matching(const std::string& glob) const {
    SegmentSet set = 0;
    for (std::size_t i = 0; i < segments.size(); ++i) set |= SegmentSet{glob_matches(glob, segments[i])} << i;
    return set;
}

Corners Pattern::corners(const PatternFace& face) const {
    return {points[face.points[0]].skin_m, points[face.points[1]].skin_m, points[face.points[2]].skin_m};
}

std::vector<Triangle> Pattern::neighbours() const {
    std::vector<Triangle> triangles;
    triangles.reserve(faces.size());
    for (const PatternFace& face : faces) triangles.push_back(face.points);
    return find_neighbours(triangles);
}

void Pattern::split(const Plane& plane, const std::function<bool(const PatternFace&)>& is_concerned) {
    const auto height_m = [&](std::uint32_t point) { return plane.signedDistance(points[point].skin_m); };
    const auto share_from = [&](std::uint32_t from, std::uint32_t to) {
        return height_m(from) / (height_m(from) - height_m(to));
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings;
    for (const PatternFace& face : faces) {
        for (int side = 0; side < 3 && is_concerned(face); ++side) {
            const auto [from, to] = std::minmax(face.points[side], face.points[(side + 1) % 3]);
            if (std::min(height_m(from), height_m(to)) > -on_plane_m ||
                std::max(height_m(from), height_m(to)) < on_plane_m)
                continue;
            if (crossings.try_emplace({from, to}, points.size()).second)
                points.push_back(between(points[from], points[to], share_from(from, to)));
        }
    }
    for (std::size_t i = 0; i < faces.size() && !crossings.empty(); ++i) {
        for (int side = 0; side < 3; ++side) {
            const int next = (side + 1) % 3;
            PatternFace& face = faces[i];
            const auto crossing = crossings.find(std::minmax(face.points[side], face.points[next]));
            if (crossing == crossings.end()) continue;
            const Vec2 uv =
                face.uvs[side] + share_from(face.points[side], face.points[next]) * (face.uvs[next] - face.uvs[side]);
            PatternFace other = face;
            face.points[next] = other.points[side] = crossing->second;
            face.uvs[next] = other.uvs[side] = uv;
            faces.push_back(other);
        }
    }
}

}  // namespace fitgate::shell
