#include "qa/analysis/visible_cells.h"

#include <algorithm>

#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

/// Skinning turns folds inside out, which can put a wall behind a point that is deep in the body or in the garment.
/// What the point's normal meets first gives it away.
bool is_enclosed(Frame& frame, const PosedCover& posed, const Cell& cell, std::uint32_t first_hit) {
    const auto [part, triangle] = frame.fitting().numbered_triangle(first_hit);
    const Surface& surface = frame.fitting().surfaces[part];
    if (part != posed.cover.outer && !frame.fitting().is_skin(part)) return false;
    const bool meets_its_back =
        area_vector(corners_of(frame.points(part), surface.triangles[triangle])).dot(cell.middle.direction) > 0;
    return triangle < surface.wall_size ? meets_its_back : !meets_its_back;
}

/// Rays cost more than all the rest, so slivers that lie together and face alike share those of the largest.
/// Returns the index of each cell's leader.
std::vector<std::uint32_t> choose_leaders(std::span<const Cell> cells) {
    constexpr float together_m = 0.024F;
    constexpr float alike = 0.85F;
    PointGrid grid(cells.size(), together_m);
    std::vector<std::uint32_t> groups(cells.size());
    std::vector<std::uint32_t> largest(cells.size());
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
        const Ray& middle = cells[i].middle;
        const std::uint32_t group = grid.find_or_add(middle.origin_m, i, [&](std::uint32_t first) {
            return cells[first].middle.direction.dot(middle.direction) > alike;
        });
        if (group == i || cells[i].area_m2 > cells[largest[group]].area_m2) largest[group] = i;
        groups[i] = group;
    }
    for (std::uint32_t& group : groups) group = largest[group];
    return groups;
}

FITGATE_HOT_LOOP void drop_hidden_cells(Frame& frame, const PosedCover& posed, std::vector<Cell>& cells) {
    const std::vector<std::uint32_t> leader_of = choose_leaders(cells);
    std::vector<std::uint32_t> leaders;
    std::vector<Ray> rays;
    for (std::uint32_t i = 0; i < cells.size(); ++i) {
        if (leader_of[i] != i) continue;
        leaders.push_back(i);
        rays.push_back(fan_ray(cells[i].middle, 0));
    }
    const std::vector<std::uint32_t> hits = frame.blockers().first_hits(rays);

    std::vector<bool> is_seen(cells.size(), false);
    std::vector<std::uint32_t> overhung;
    rays.clear();
    for (std::size_t i = 0; i < leaders.size(); ++i) {
        if (hits[i] == no_triangle) {
            is_seen[leaders[i]] = true;
        } else if (!is_enclosed(frame, posed, cells[leaders[i]], hits[i])) {
            overhung.push_back(leaders[i]);
            rays.push_back(cells[leaders[i]].middle);
        }
    }
    const std::vector<bool> seen = can_be_seen(frame.blockers(), rays, 1);
    for (std::size_t i = 0; i < overhung.size(); ++i) {
        // What hangs over the cell may hide more of the same garment, which would cover it after all.
        const Cell& cell = cells[overhung[i]];
        is_seen[overhung[i]] = seen[i] && posed.wall_under(cell.middle.origin_m, cell.middle.direction, cell.tile);
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (is_seen[leader_of[i]]) cells[kept++] = cells[i];
    }
    cells.resize(kept);
}

/// A cell is judged at its middle, so one that reaches past a rim would count bare skin.
FITGATE_HOT_LOOP void trim_at_edges(const PosedCover& posed, const Shape& edges, std::vector<Cell>& cells) {
    std::vector<Polygon> pieces;
    bool any_split = false;
    for (std::size_t i = 0, count = cells.size(); i < count; ++i) {
        if (!posed.cover.anchors[cells[i].tile].is_by_edge) continue;
        constexpr float small_enough_m = 0.002F;
        const Cell cell = cells[i];
        const Corners corners = posed.inner.corners(cell.triangle);
        Box column;
        for (const Vec2& place : cell.outline.places()) column.extend(point_on(corners, place));
        if (column.sizes().maxCoeff() < small_enough_m) continue;
        column.extend(column.translated(-(1.5F * cell.wall.distance_m + small_enough_m) * cell.middle.direction));
        pieces.assign(1, cell.outline);
        edges.tree->in_box(column, [&](std::uint32_t edge) {
            const Corners ends = edges.corners(edge);
            split_pieces(pieces, {place_in_plane(corners, ends[0]), place_in_plane(corners, ends[1])});
        });
        if (pieces.size() == 1) continue;
        any_split = true;
        cells[i].wall = {};
        for (const Polygon& piece : pieces) {
            const Ray middle{point_on(corners, piece.middle()), cell.middle.direction};
            cells.push_back({cell.triangle, cell.tile, piece,
                             posed.wall_under(middle.origin_m, middle.direction, cell.tile), middle,
                             area_of(corners) * piece.share()});
        }
    }
    if (any_split) std::erase_if(cells, [](const Cell& cell) { return !cell.wall; });
}

}  // namespace

std::vector<Cell> visible_cells(Frame& frame, const PosedCover& posed, std::vector<Cell> cells) {
    if (!cells.empty()) drop_hidden_cells(frame, posed, cells);
    if (!cells.empty()) trim_at_edges(posed, frame.edges(posed.cover.outer), cells);
    return cells;
}

}  // namespace fitgate
