#include "qa/shells/outline.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "qa/geometry/topology.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/shells/bone_planes.h"

namespace fitgate::shell {
namespace {

SegmentSet segments_named(const Pattern& pattern, std::span<const std::string> globs, const std::string& file) {
    SegmentSet set = 0;
    for (const std::string& glob : globs) {
        set |= pattern.segments_matching(glob);
        if (pattern.segments_matching(glob) != 0) continue;
        throw InputError(fmt::format("{}: the body has no segment \"{}\" (nearest: \"{}\").\nChoose from: {}.", file,
                                     glob, nearest_name(glob, pattern.segments), join(pattern.segments)));
    }
    return set;
}

bool is_beyond(const Pattern& pattern, const PatternFace& face, const Plane& plane) {
    return plane.signedDistance(centre_of(pattern.corners(face))) > 0;
}

/// Stray weights and planes that graze the skin leave scraps. So does a cut that takes away a border, but not what
/// had been added beyond it.
void drop_scraps(Pattern& pattern, SegmentSet covered) {
    constexpr float least_share = 0.02F;
    const std::vector<Triangle> neighbours = pattern.neighbours();
    DisjointSets pieces(pattern.faces.size());
    for (std::uint32_t face = 0; face < neighbours.size(); ++face) {
        for (const std::uint32_t other : neighbours[face]) {
            if (other != no_triangle && pattern.faces[face].is_cloth && pattern.faces[other].is_cloth)
                pieces.unite(face, other);
        }
    }
    std::vector<float> areas_m2(neighbours.size(), 0);
    for (std::uint32_t face = 0; face < neighbours.size(); ++face) {
        if (pattern.faces[face].is_cloth && (pattern.faces[face].segments & covered) != 0)
            areas_m2[pieces.find(face)] += area_of(pattern.corners(pattern.faces[face]));
    }
    const float least_m2 = least_share * std::ranges::max(areas_m2);
    for (std::uint32_t face = 0; face < neighbours.size(); ++face)
        pattern.faces[face].is_cloth = pattern.faces[face].is_cloth && areas_m2[pieces.find(face)] > least_m2;
}

/// A closed run of edges between cloth and bare skin.
struct Border {
    std::vector<std::pair<Vec3, Vec3>> edges;
    std::vector<std::uint32_t> points;
};

std::map<std::uint32_t, Border> find_borders(const Pattern& pattern) {
    const std::vector<Triangle> neighbours = pattern.neighbours();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    DisjointSets runs(pattern.points.size());
    for (std::size_t face = 0; face < neighbours.size(); ++face) {
        const Triangle& points = pattern.faces[face].points;
        for (int side = 0; side < 3 && pattern.faces[face].is_cloth; ++side) {
            if (neighbours[face][side] == no_triangle || pattern.faces[neighbours[face][side]].is_cloth) continue;
            edges.emplace_back(points[side], points[(side + 1) % 3]);
            runs.unite(edges.back().first, edges.back().second);
        }
    }
    std::map<std::uint32_t, Border> borders;
    for (const auto& [from, to] : edges) {
        borders[runs.find(from)].edges.emplace_back(pattern.points[from].skin_m, pattern.points[to].skin_m);
        borders[runs.find(from)].points.push_back(from);
    }
    return borders;
}

/// The plane that the border winds about, moved out until the whole border is a margin below it.
Plane plane_beyond(const Border& border) {
    constexpr float margin_m = 0.01F;
    Vec3 outward = Vec3::Zero();
    for (const auto& [from, to] : border.edges) outward += to.cross(from);
    outward.normalize();
    float farthest_m = std::numeric_limits<float>::lowest();
    for (const auto& [from, to] : border.edges) farthest_m = std::max(farthest_m, outward.dot(from));
    return {outward, -(farthest_m + margin_m)};
}

void extend_to_plane(Pattern& pattern, const Border& border, const Plane& plane) {
    std::vector<bool> is_reached(pattern.points.size(), false);
    for (const std::uint32_t point : border.points) is_reached[point] = true;
    for (PatternFace& face : pattern.faces) face.is_marked = false;
    for (bool spreads = true; spreads;) {
        spreads = false;
        for (PatternFace& face : pattern.faces) {
            const bool touches =
                std::ranges::any_of(face.points, [&](std::uint32_t point) { return is_reached[point]; });
            if (face.is_cloth || face.is_marked || !touches) continue;
            face.is_marked = spreads = true;
            for (const std::uint32_t point : face.points)
                is_reached[point] = plane.signedDistance(pattern.points[point].skin_m) < 0;
        }
    }
    pattern.split(plane, [](const PatternFace& face) { return face.is_marked; });
    for (PatternFace& face : pattern.faces) face.is_cloth |= face.is_marked && !is_beyond(pattern, face, plane);
}

/// Turns the lifts near a rim into its plane, so that the cloth's edge is as flat as its line on the skin.
void flatten_rim(Pattern& pattern, const Plane& plane, float offset_m) {
    // Where the plane all but lies along the skin, cloth that stayed in it would not leave the skin.
    constexpr float steepest_sine = 0.7F;
    std::vector<Vec3> rim_m;
    for (const auto& [first, border] : find_borders(pattern)) {
        for (const auto& [from, to] : border.edges) {
            if (plane.absDistance(from) <= on_plane_m && plane.absDistance(to) <= on_plane_m) rim_m.push_back(from);
        }
    }
    const float reach_m = 4 * offset_m;
    for (PatternPoint& point : pattern.points) {
        const float height_m = plane.signedDistance(point.skin_m);
        const auto is_near = [&](const Vec3& on_rim) { return (on_rim - point.skin_m).norm() < 2 * reach_m; };
        if (std::abs(height_m) > reach_m || std::ranges::none_of(rim_m, is_near)) continue;
        const bool is_on_rim = std::abs(height_m) <= on_plane_m;
        const float length_m = point.lift_m.norm();
        const Vec3 way = point.lift_m / length_m;
        const float sine = std::clamp(way.dot(plane.normal()), -steepest_sine, steepest_sine);
        const Vec3 turned = way - (is_on_rim ? 1 : 1 - std::abs(height_m) / reach_m) * sine * plane.normal();
        point.lift_m = length_m / turned.dot(way) * turned;
        if (is_on_rim) point.lift_m -= height_m * plane.normal();
    }
}

/// Cloth that was added past the covered segments belongs with the cloth that it carries on.
void spread_marks_to_rims(Pattern& pattern, SegmentSet covered) {
    const std::vector<Triangle> neighbours = pattern.neighbours();
    const auto is_marked = [&](std::uint32_t face) { return face != no_triangle && pattern.faces[face].is_marked; };
    for (bool spreads = true; spreads;) {
        spreads = false;
        for (std::size_t i = 0; i < neighbours.size(); ++i) {
            PatternFace& face = pattern.faces[i];
            if (!face.is_cloth || face.is_marked || (face.segments & covered) != 0) continue;
            face.is_marked = std::ranges::any_of(neighbours[i], is_marked);
            spreads |= face.is_marked;
        }
    }
}

/// Calls `leave_out` on each face of cloth that the cut takes away.
template <class LeaveOut>
void apply_cut(Pattern& pattern, const PlacedCut& cut, LeaveOut leave_out) {
    const auto is_concerned = [&](const PatternFace& face) {
        return face.is_cloth && (face.segments & cut.scope) != 0;
    };
    pattern.split(cut.plane, is_concerned);
    for (PatternFace& face : pattern.faces) {
        if (is_concerned(face) && is_beyond(pattern, face, cut.plane)) leave_out(face);
    }
}

}  // namespace

void mark_out_cloth(Pattern& pattern, const Recipe& recipe, const Skeleton& skeleton) {
    const SegmentSet covered = segments_named(pattern, recipe.segments, recipe.file);
    for (PatternFace& face : pattern.faces) face.is_cloth = (face.segments & covered) != 0;
    drop_scraps(pattern, covered);
    std::vector<Plane> rims;
    for (const auto& [first, border] : find_borders(pattern))
        extend_to_plane(pattern, border, rims.emplace_back(plane_beyond(border)));
    for (const BoneCut& cut : recipe.cuts) {
        for (const PlacedCut& placed : place_cut(cut, pattern, skeleton, recipe.file)) {
            apply_cut(pattern, placed, [](PatternFace& face) { face.is_cloth = false; });
            rims.push_back(placed.plane);
        }
    }
    drop_scraps(pattern, covered);
    if (std::ranges::none_of(pattern.faces, &PatternFace::is_cloth))
        throw InputError(recipe.file + ": the cuts leave no cloth.\nCheck which side each of them keeps.");
    for (const Plane& rim : rims) flatten_rim(pattern, rim, recipe.offset_m);
}

void mark_out_regions(Pattern& pattern, const Recipe& recipe, const Skeleton& skeleton) {
    for (std::size_t index = 1; index < recipe.regions.size(); ++index) {
        const TintRegion& region = recipe.regions[index];
        const SegmentSet within =
            region.segments.empty() ? ~SegmentSet{0} : segments_named(pattern, region.segments, recipe.file);
        for (PatternFace& face : pattern.faces) face.is_marked = face.is_cloth && (face.segments & within) != 0;
        spread_marks_to_rims(pattern, segments_named(pattern, recipe.segments, recipe.file));
        for (const BoneCut& cut : region.cuts) {
            for (const PlacedCut& placed : place_cut(cut, pattern, skeleton, recipe.file)) {
                apply_cut(pattern, placed, [](PatternFace& face) { face.is_marked = false; });
            }
        }
        if (std::ranges::none_of(pattern.faces, &PatternFace::is_marked)) {
            throw InputError(
                fmt::format("{}: region \"{}\" holds no cloth.\nCheck its segments, and which side its cuts keep.",
                            recipe.file, region.name));
        }
        for (PatternFace& face : pattern.faces) face.region = face.is_marked ? index : face.region;
    }
}

}  // namespace fitgate::shell
