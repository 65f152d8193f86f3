#include "qa/analysis/patches/visible_cells.h"

#include <algorithm>

#include "qa/analysis/posed/cameras.h"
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

/// Rays cost more than all the rest, so cells that lie together and face alike share those of the largest.
struct RayGroups {
    RayGroups(std::span<const Cell> cells, std::span<const std::uint32_t> members, float together_m) {
        const float alike = members.size() < fewest_to_share_rays ? 2 : 0.85F;
        PointGrid grid(members.size(), together_m);
        group_of.reserve(members.size());
        for (const std::uint32_t member : members) {
            const Ray& middle = cells[member].middle;
            const auto next = static_cast<std::uint32_t>(leaders.size());
            const std::uint32_t group = grid.find_or_add(middle.origin_m, next, [&](std::uint32_t known) {
                return cells[leaders[known]].middle.direction.dot(middle.direction) > alike;
            });
            if (group == next) leaders.push_back(member);
            if (cells[member].area_m2 > cells[leaders[group]].area_m2) leaders[group] = member;
            group_of.push_back(group);
        }
    }

    std::vector<std::uint32_t> leaders;   ///< The cell that stands for each group.
    std::vector<std::uint32_t> group_of;  ///< Per member.
};

}  // namespace

FITGATE_HOT_LOOP std::vector<HiddenCell> take_hidden_cells(Frame& frame, const PosedCover& posed,
                                                           std::vector<Cell>& cells) {
    if (cells.empty()) return {};
    const Fitting& fitting = frame.fitting();
    const float share_head_on_m = 0.024F * fitting.tolerances.size;
    const float share_slantwise_m = 0.045F * fitting.tolerances.size;
    std::vector<std::uint32_t> everyone(cells.size());
    std::iota(everyone.begin(), everyone.end(), 0);
    const RayGroups groups(cells, everyone, share_head_on_m);
    std::vector<bool> is_seen(cells.size(), false);
    std::vector<std::uint32_t> asked;
    std::vector<Ray> rays;
    rays.reserve(groups.leaders.size());
    for (const std::uint32_t leader : groups.leaders) {
        is_seen[leader] = cells[leader].is_in_plain_view;
        if (is_seen[leader]) continue;
        asked.push_back(leader);
        rays.push_back(fan_ray(cells[leader].middle, 0));
    }
    const std::vector<std::uint32_t> hits = frame.blockers().first_hits(rays);

    std::vector<bool> is_shut_in(cells.size(), false);
    std::vector<std::uint32_t> overhung;
    for (std::size_t i = 0; i < hits.size(); ++i) {
        Cell& cell = cells[asked[i]];
        cell.blocker = hits[i];
        is_shut_in[asked[i]] = hits[i] != no_triangle && is_enclosed(frame, posed, cell, hits[i]);
        is_seen[asked[i]] = hits[i] == no_triangle && has_room_for_camera(fitting, rays[i]);
        if (!is_seen[asked[i]] && !is_shut_in[asked[i]]) overhung.push_back(asked[i]);
    }

    const RayGroups slanted(cells, overhung, share_slantwise_m);
    rays.clear();
    for (const std::uint32_t leader : slanted.leaders) rays.push_back(cells[leader].middle);
    const std::vector<bool> seen = cameras_see(frame, rays, 1);
    for (std::size_t i = 0; i < overhung.size(); ++i) {
        // What hangs over a cell may hide more of the same garment, which would cover it after all.
        const Cell& cell = cells[overhung[i]];
        is_seen[overhung[i]] =
            seen[slanted.group_of[i]] && posed.wall_under(cell.middle.origin_m, cell.middle.direction, cell.tile);
    }
    std::vector<HiddenCell> hidden;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        Cell& cell = cells[i];
        const std::uint32_t leader = groups.leaders[groups.group_of[i]];
        cell.blocker = cells[leader].blocker;
        if (is_seen[leader] && !posed.inner_surface.is_inside_out[cell.triangle]) continue;
        hidden.push_back({cell.triangle, cell.area_m2, cell.blocker, is_shut_in[leader]});
        cell.wall = {};
    }
    std::erase_if(cells, [](const Cell& cell) { return !cell.wall; });
    return hidden;
}

FITGATE_HOT_LOOP void trim_at_edges(Frame& frame, const PosedCover& posed, std::vector<Cell>& cells) {
    if (cells.empty()) return;
    const Shape edges = frame.edges(posed.cover.outer);
    std::vector<Polygon> pieces;
    bool any_split = false;
    for (std::size_t i = 0, count = cells.size(); i < count; ++i) {
        if (!posed.cover.anchors[cells[i].tile].is_by_edge) continue;
        const float small_enough_m = 0.003F * posed.inner_surface.tolerances.size;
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
            const bool is_over_same_face = hit_line(posed.wall.lane_corners(cell.wall.triangle),
                                                    to_lanes(middle.origin_m), to_lanes(middle.direction))
                                               .has_value();
            cells.push_back(
                {cell.triangle, cell.tile, piece,
                 is_over_same_face ? cell.wall : posed.wall_under(middle.origin_m, middle.direction, cell.tile), middle,
                 area_of(corners) * piece.share(), cell.blocker});
        }
    }
    if (any_split) std::erase_if(cells, [](const Cell& cell) { return !cell.wall; });
}

}  // namespace fitgate
