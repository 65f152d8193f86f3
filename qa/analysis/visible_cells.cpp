#include "qa/analysis/visible_cells.h"

#include <algorithm>
#include <tuple>

#include "qa/geometry/point_grid.h"

namespace fitgate {
namespace {

/// Skinning turns folds inside out, which can put a wall behind a point that is deep in the body or in the garment.
/// What the point's normal meets first gives it away.
bool is_enclosed(Frame& frame, const PosedCover& posed, const Cell& cell, std::uint32_t first_hit) {
    const auto [part, triangle] = frame.fitting().drawn_triangle(first_hit);
    const Surface& surface = frame.fitting().surfaces[part];
    if (part != posed.cover.outer && !frame.fitting().is_skin(part)) return false;
    const bool meets_its_back =
        area_vector(corners_of(frame.points(part), surface.triangles[triangle])).dot(cell.middle.direction) > 0;
    return triangle < surface.wall_size ? meets_its_back : !meets_its_back;
}

/// Clears the wall of each cell that no slanted ray gets clear from. A hidden cell costs a whole fan, so slivers that
/// lie together and face alike share that of the largest.
void look_slantwise(const RayScene& blockers, const Shape& inner, std::span<Cell* const> cells) {
    constexpr float together_m = 0.01F;
    constexpr float alike = 0.85F;
    std::vector<std::pair<float, Cell*>> by_area;
    by_area.reserve(cells.size());
    for (Cell* cell : cells) by_area.emplace_back(area_of(inner.corners(cell->triangle)) * cell->outline.share(), cell);
    std::sort(by_area.begin(), by_area.end(), [](const auto& a, const auto& b) {
        return std::tuple(b.first, a.second->tile, a.second) < std::tuple(a.first, b.second->tile, b.second);
    });

    PointGrid grid(cells.size(), together_m);
    std::vector<Ray> leaders;
    std::vector<std::uint32_t> leader_of;
    leader_of.reserve(cells.size());
    for (const auto& [area_m2, cell] : by_area) {
        const Ray& middle = cell->middle;
        const auto next = static_cast<std::uint32_t>(leaders.size());
        leader_of.push_back(grid.find_or_add(middle.origin_m, next, [&](std::uint32_t leader) { return leaders[leader].direction.dot(middle.direction) > alike; }));
        if (leader_of.back() == next) leaders.push_back(middle);
    }
    const std::vector<bool> seen = can_be_seen(blockers, leaders, 1);
    for (std::size_t i = 0; i < by_area.size(); ++i) {
        if (!seen[leader_of[i]]) by_area[i].second->wall = {};
    }
}

void drop_hidden_cells(Frame& frame, const PosedCover& posed, std::vector<Cell>& cells) {
    std::vector<Ray> middles(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) middles[i] = fan_ray(cells[i].middle, 0);
    const std::vector<std::uint32_t> hits = frame.blockers().first_hits(middles);

    std::vector<Cell*> overhung;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (hits[i] == no_triangle) continue;
        if (is_enclosed(frame, posed, cells[i], hits[i])) {
            cells[i].wall = {};
        } else {
            overhung.push_back(&cells[i]);
        }
    }
    look_slantwise(frame.blockers(), posed.inner, overhung);
    std::erase_if(cells, [](const Cell& cell) { return !cell.wall; });
}

/// A cell is judged at its middle, so one that reaches past a rim would count bare skin.
void trim_at_edges(const PosedCover& posed, const Shape& edges, std::vector<Cell>& cells) {
    std::vector<Cell> trimmed;
    trimmed.reserve(cells.size());
    std::vector<Polygon> pieces;
    for (const Cell& cell : cells) {
        constexpr float small_enough_m = 0.002F;
        const Corners corners = posed.inner.corners(cell.triangle);
        Box column;
        if (posed.cover.anchors[cell.tile].is_by_edge) {
            for (const Vec2& place : cell.outline.places()) column.extend(point_on(corners, place));
        }
        if (column.isEmpty() || column.sizes().maxCoeff() < small_enough_m) {
            trimmed.push_back(cell);
            continue;
        }
        column.extend(column.translated(-(2 * cell.wall.distance_m + 0.002F) * cell.middle.direction));
        pieces.assign(1, cell.outline);
        edges.tree->in_box(column, [&](std::uint32_t edge) {
            const Corners ends = edges.corners(edge);
            split_pieces(pieces, {place_in_plane(corners, ends[0]), place_in_plane(corners, ends[1])});
        });
        for (const Polygon& piece : pieces) {
            const Ray middle{point_on(corners, piece.middle()), cell.middle.direction};
            const Spot under =
                pieces.size() == 1 ? cell.wall : posed.wall_under(middle.origin_m, middle.direction, cell.tile);
            if (under) trimmed.push_back({cell.triangle, cell.tile, piece, under, middle});
        }
    }
    cells = std::move(trimmed);
}

}  // namespace

std::vector<Cell> visible_cells(Frame& frame, const PosedCover& posed, std::vector<Cell> cells) {
    if (!cells.empty()) drop_hidden_cells(frame, posed, cells);
    if (!cells.empty()) trim_at_edges(posed, frame.edges(posed.cover.outer), cells);
    return cells;
}

}  // namespace fitgate
