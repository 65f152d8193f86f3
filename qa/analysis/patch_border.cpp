#include "qa/analysis/patch_border.h"

#include <algorithm>

namespace fitgate {
namespace {

bool is_covered_all_over(const PosedCover& posed, std::uint32_t triangle) {
    const std::vector<std::uint32_t>& starts = posed.inner_surface.tile_starts;
    return triangle == no_triangle || std::all_of(posed.cover.anchors.begin() + starts[triangle],
                                                  posed.cover.anchors.begin() + starts[triangle + 1],
                                                  [](const Anchor& anchor) { return anchor.covers(); });
}

bool is_covered_all_around(const PosedCover& posed, std::uint32_t triangle) {
    return is_covered_all_over(posed, triangle) &&
           std::ranges::all_of(posed.inner_surface.neighbours[triangle],
                               [&](std::uint32_t next) { return is_covered_all_over(posed, next); });
}

void add_crossing(const PosedCover& posed, const Patch& patch, PatchBorder& border) {
    std::vector<std::uint32_t> triangles = inner_triangles(patch);
    for (std::size_t i = 0, count = triangles.size(); i < count; ++i) {
        const Triangle& neighbours = posed.inner_surface.neighbours[triangles[i]];
        triangles.insert(triangles.end(), neighbours.begin(), neighbours.end());
    }
    std::ranges::sort(triangles);
    triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());
    std::erase(triangles, no_triangle);
    for (const std::uint32_t triangle : triangles) {
        const Corners corners = posed.inner.corners(triangle);
        const LaneCorners target = posed.inner.lane_corners(triangle);
        posed.wall.tree->in_box(Box(corners[0]).extend(corners[1]).extend(corners[2]), [&](std::uint32_t blade) {
            if (!may_cut(target, posed.wall.lane_corners(blade))) return;
            if (const std::optional<Cut> cut = cut_through(corners, posed.wall.corners(blade)))
                border.crossing_m.push_back({point_on(corners, cut->from), point_on(corners, cut->to)});
        });
    }
}

/// The tile that holds a place, or comes nearest to it.
std::uint32_t tile_at(const Surface& surface, std::uint32_t triangle, const Vec2& place) {
    std::uint32_t best = surface.tile_starts[triangle];
    float best_inside = -INFINITY;
    for (std::uint32_t tile = best; tile < surface.tile_starts[triangle + 1] && best_inside < 0; ++tile) {
        const auto& [a, b, c] = surface.tiles[tile];
        const float inside = std::min({cross(b - a, place - a), cross(c - b, place - b), cross(a - c, place - c)});
        if (inside > best_inside) std::tie(best, best_inside) = std::pair(tile, inside);
    }
    return best;
}

/// Looks at the inner surface at a point that is just beyond a cell.
void probe_beyond(const PosedCover& posed, const Cell& cell, Vec3 point, PatchBorder& border) {
    const Surface& surface = posed.inner_surface;
    std::uint32_t triangle = cell.triangle;
    Vec2 place = place_in_plane(posed.inner.corners(triangle), point);
    if (const float first_weight = 1 - place.sum(); std::min(first_weight, place.minCoeff()) < 0) {
        const int side = first_weight < place.minCoeff() ? 1 : place.x() < place.y() ? 2 : 0;
        triangle = surface.neighbours[triangle][side];
        if (triangle == no_triangle) return;
        place = nearest_place(posed.inner.corners(triangle), point);
        point = point_on(posed.inner.corners(triangle), place);
    }
    const Vec3 normal = posed.inner.normal(triangle);
    const std::uint32_t tile = tile_at(surface, triangle, place);
    const bool is_anchored = static_cast<bool>(posed.cover.anchors[tile]);
    if (is_anchored && posed.wall_under(point, normal, tile)) return;

    const float reach_m = surface.tolerances.line_reach_m(cell.wall.distance_m);
    bool is_covered = false;
    bool is_outside = false;
    posed.wall.pierce(point, normal, -reach_m, reach_m, [&](const Spot& spot, float facing) {
        is_covered |= facing > 0 && spot.distance_m >= -coincident_m;
        is_outside |= facing > 0 && spot.distance_m < 0 && posed.outer_surface.lies_along_skin[spot.triangle];
    });
    if (is_covered) return;
    border.runs_on |= is_outside;
    if (!is_outside) border.mouth_m.push_back(point);
}

bool is_near_an_edge(const PosedCover& posed, const Shape& edges, std::span<const Cell> cells) {
    Box column;
    float reach_m = 0;
    for (const Cell& cell : cells) {
        const Corners corners = posed.inner.corners(cell.triangle);
        for (const Vec2& place : cell.outline.places()) column.extend(point_on(corners, place));
        reach_m = std::max(reach_m, cell.wall.distance_m);
    }
    reach_m += posed.inner_surface.tolerances.shallow_m;
    bool is_near = false;
    edges.tree->in_box(Box(column.min().array() - reach_m, column.max().array() + reach_m),
                       [&](std::uint32_t) { is_near = true; });
    return is_near;
}

}  // namespace

float PatchBorder::distance_to_crossing_m(const Vec3& point_m) const {
    float least_m2 = INFINITY;
    for (const auto& [from, to] : crossing_m)
        least_m2 = std::min(least_m2, (BoneSegment{no_bone, from, to}.nearest_to(point_m) - point_m).squaredNorm());
    return std::sqrt(least_m2);
}

float PatchBorder::distance_to_mouth_m(const Vec3& point_m) const {
    float least_m2 = INFINITY;
    for (const Vec3& point : mouth_m) least_m2 = std::min(least_m2, (point - point_m).squaredNorm());
    return std::sqrt(least_m2);
}

bool is_inland(const PosedCover& posed, const Shape& edges, const Patch& patch) {
    return std::ranges::all_of(patch.cells,
                               [&](const Cell& cell) { return is_covered_all_around(posed, cell.triangle); }) &&
           !is_near_an_edge(posed, edges, patch.cells);
}

FITGATE_HOT_LOOP PatchBorder trace_border(const PosedCover& posed, const Patch& patch) {
    const float step_m = 0.001F * posed.inner_surface.tolerances.size;
    PatchBorder border;
    add_crossing(posed, patch, border);
    for (const Cell& cell : patch.cells) {
        const Corners corners = posed.inner.corners(cell.triangle);
        const std::span<const Vec2> places = cell.outline.places();
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Vec3 from = point_on(corners, places[i]);
            const Vec3 to = point_on(corners, places[i + 1 == places.size() ? 0 : i + 1]);
            const std::size_t known = border.mouth_m.size();
            const Vec3 middle = (from + to) / 2;
            probe_beyond(posed, cell, middle + step_m * (to - from).cross(cell.middle.direction).normalized(), border);
            // Beyond a steep crossing there is no wall overhead either.
            if (border.mouth_m.size() > known && border.distance_to_crossing_m(middle) < step_m)
                border.mouth_m.pop_back();
        }
    }
    return border;
}

}  // namespace fitgate
