#include "qa/analysis/posed_cover.h"

#include <algorithm>

#include "qa/analysis/wall.h"

namespace fitgate {
namespace {

/// Surfaces nearer than this are one surface, as far as floats can tell.
constexpr float coincident_m = 1e-5F;

bool may_enter(const Cut& cut, const Tile& tile) {
    return (cut.from.cwiseMin(cut.to).array() <= tile[0].cwiseMax(tile[1]).cwiseMax(tile[2]).array()).all() &&
           (cut.from.cwiseMax(cut.to).array() >= tile[0].cwiseMin(tile[1]).cwiseMin(tile[2]).array()).all();
}

}  // namespace

PosedCover::PosedCover(Frame& frame, const Cover& resting)
    : cover(resting),
      inner_surface(frame.fitting().surfaces[resting.inner]),
      outer_surface(frame.fitting().surfaces[resting.outer]),
      inner(frame.wall(resting.inner)),
      wall(frame.wall(resting.outer)) {}

std::vector<Crossing> PosedCover::crossings(Search search) const {
    std::vector<Crossing> found;
    const auto test = [&](std::uint32_t inner_triangle, std::uint32_t wall_triangle) {
        if (const std::optional<Cut> cut = cut_through(inner.corners(inner_triangle), wall.corners(wall_triangle))) {
            found.push_back({inner_triangle, wall_triangle, *cut});
        }
    };
    if (search == Search::quick) {
        inner.tree->overlaps(*wall.tree, test);
    } else {
        for (std::uint32_t i = 0; i < inner.triangles.size(); ++i) {
            for (std::uint32_t j = 0; j < wall.triangles.size(); ++j) test(i, j);
        }
    }
    std::sort(found.begin(), found.end(), [](const Crossing& a, const Crossing& b) {
        return std::pair(a.inner, a.wall) < std::pair(b.inner, b.wall);
    });
    return found;
}

/// Cloth that is much nearer to the anchor than it was at rest has folded over, or belongs to another limb.
bool PosedCover::is_own_stretch(const Spot& spot, const Spot& anchor) const {
    if (spot.triangle == anchor.triangle) return true;
    constexpr float most_shrinkage = 1.5F;
    constexpr float always_own_m = 0.04F;
    const Shape at_rest = outer_surface.rest_wall();
    const float rest_m = (at_rest.point(spot) - at_rest.point(anchor)).norm();
    return rest_m <= always_own_m ||
           rest_m <= always_own_m + most_shrinkage * (wall.point(spot) - wall.point(anchor)).norm();
}

Spot PosedCover::wall_under(const Vec3& point, const Vec3& normal, std::uint32_t tile) const {
    const Spot& anchor = cover.anchors[tile].spot;
    // The anchor is on the wall, so the wall is no further than that, and little further along a slanted line.
    const float to_anchor_m = (wall.point(anchor) - point).norm();
    const float reach_m = 2 * to_anchor_m + 0.01F;

    bool is_covered = false;
    Spot under;
    wall.pierce(point, normal, -reach_m, reach_m, [&](const Spot& spot, float facing) {
        if (is_covered || facing <= 0 || !is_own_stretch(spot, anchor)) return;
        is_covered = spot.distance_m > -coincident_m;
        if (!under || -spot.distance_m < under.distance_m) under = {spot.triangle, spot.place, -spot.distance_m};
    });
    if (is_covered) return {};
    if (under) return under;

    // No wall on the line: the point has left through an opening, or is far outside, as a knee through a skirt.
    const Spot nearest =
        wall.nearest(point, to_anchor_m + coincident_m, [&](const Spot& spot) { return is_own_stretch(spot, anchor); });
    if (!nearest || nearest.distance_m < coincident_m) return {};
    constexpr float squarely_outside = 0.5F;
    const bool is_outside =
        wall.normal(nearest.triangle).dot(point - wall.point(nearest)) > squarely_outside * nearest.distance_m;
    const bool is_at_opening =
        !is_outside || outer_surface.rest_edges().nearest(outer_surface.rest_wall().point(nearest), tuck_width_m);
    return is_at_opening ? Spot{} : nearest;
}

float PosedCover::distance_to_wall(const Vec3& point, std::uint32_t tile, float at_most_m) const {
    return wall
        .nearest(point, at_most_m, [&](const Spot& spot) { return is_own_stretch(spot, cover.anchors[tile].spot); })
        .distance_m;
}

/// A part can be outside without crossing anything: a garment that is wholly sunk, or has flown off.
bool PosedCover::has_risen(const Cover::Sentinel& sentinel) const {
    const Corners over = wall.corners(cover.anchors[sentinel.tile].spot.triangle);
    const Vec3 point = point_on(inner.corners(sentinel.triangle), middle_of(inner_surface.tiles[sentinel.tile]));
    return area_vector(over).dot(point - over[0]) > 0;
}

void PosedCover::add_outside_cells(std::uint32_t triangle, std::span<const Crossing> crossings,
                                   std::vector<Polygon>& scratch, std::vector<Cell>& cells) const {
    constexpr float smallest_cell_m2 = 1e-9F;
    const Corners corners = inner.corners(triangle);
    const float area_m2 = area_of(corners);
    const Vec3 normal = area_vector(corners) / (2 * area_m2);
    for (std::uint32_t tile = inner_surface.tile_starts[triangle]; tile < inner_surface.tile_starts[triangle + 1];
         ++tile) {
        if (!cover.anchors[tile]) continue;
        scratch.assign(1, to_polygon(inner_surface.tiles[tile]));
        for (const Crossing& crossing : crossings) {
            if (may_enter(crossing.cut, inner_surface.tiles[tile])) split_pieces(scratch, crossing.cut);
        }
        for (const Polygon& piece : scratch) {
            if (!(area_m2 * piece.share() >= smallest_cell_m2)) continue;
            if (const Spot under = wall_under(point_on(corners, piece.middle()), normal, tile))
                cells.push_back({triangle, tile, piece, under});
        }
    }
}

std::vector<Cell> PosedCover::outside_cells(std::span<const Crossing> crossings, Search search) const {
    std::vector<Cell> cells;
    if (cover.anchors.empty()) return cells;
    std::vector<bool> is_queued(inner.triangles.size(), false);
    std::vector<std::uint32_t> queue;
    const auto enqueue = [&](std::uint32_t triangle) {
        if (triangle == no_triangle || is_queued[triangle]) return;
        is_queued[triangle] = true;
        queue.push_back(triangle);
    };
    for (const Crossing& crossing : crossings) enqueue(crossing.inner);
    for (const Cover::Sentinel& sentinel : cover.sentinels) {
        if (search == Search::exhaustive || has_risen(sentinel)) enqueue(sentinel.triangle);
    }

    std::vector<Polygon> scratch;
    for (std::size_t done = 0; done < queue.size(); ++done) {
        const std::uint32_t triangle = queue[done];
        const auto first = std::partition_point(crossings.begin(), crossings.end(),
                                                [&](const Crossing& crossing) { return crossing.inner < triangle; });
        const auto last =
            std::find_if(first, crossings.end(), [&](const Crossing& crossing) { return crossing.inner != triangle; });
        const std::size_t known_cells = cells.size();
        add_outside_cells(triangle, {first, last}, scratch, cells);
        if (cells.size() == known_cells) continue;
        for (const std::uint32_t neighbour : inner_surface.neighbours[triangle]) enqueue(neighbour);
    }
    return cells;
}

}  // namespace fitgate
