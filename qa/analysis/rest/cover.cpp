#include "qa/analysis/rest/cover.h"

#include <algorithm>

#include "qa/analysis/rest/wall.h"

namespace fitgate {
namespace {

/// A line down from the scalp reaches a collar that is sunk in the neck, but that collar belongs to the neck.
bool is_sunk_under_here(const Surface& surface, const Vec3& point, const Vec3& upward, float depth_m) {
    const Shape inner = surface.rest_wall();
    const float surely_here_m = surface.tolerances.shallow_m;
    if (depth_m <= surely_here_m) return true;
    bool leaves_the_part = false;
    inner.pierce(point, upward, -depth_m, 0, [&](const Spot&, float facing) { leaves_the_part |= facing < 0; });
    return !leaves_the_part && !inner.nearest(point - depth_m * upward, (depth_m - surely_here_m) / 2);
}

FITGATE_HOT_LOOP Anchor find_anchor(const Surface& surface, const Surface& outer, std::uint32_t triangle,
                                    const Tile& tile, const Vec3& normal) {
    const Shape inner = surface.rest_wall();
    const Shape wall = outer.rest_wall();
    const Corners corners = inner.corners(triangle);
    const Vec3 point = point_on(corners, middle_of(tile));
    // A cuff's end lies beyond the end of the sleeve over it, and the two ends are no pair of layers.
    const auto are_layers = [&](const Spot& spot, float facing) {
        return facing > running_alike && surface.lies_along_skin[triangle] && outer.lies_along_skin[spot.triangle];
    };
    const float widest_gap_m = surface.tolerances.widest_gap_m;
    const float deepest_sunk_m = surface.tolerances.deepest_sunk_m;
    Spot over{no_triangle, Vec2::Zero(), widest_gap_m};
    Spot under{no_triangle, Vec2::Zero(), -deepest_sunk_m};
    float over_facing = 0;
    wall.pierce(point, normal, -deepest_sunk_m, widest_gap_m, [&](const Spot& spot, float facing) {
        if (spot.distance_m >= 0 && spot.distance_m < over.distance_m) {
            over = spot;
            over_facing = facing;
        } else if (spot.distance_m < 0 && spot.distance_m > under.distance_m && are_layers(spot, facing)) {
            under = spot;
        }
    });
    // Cloth that faces the surface, as a vest faces a bare arm, does not cover it.
    if (over_facing <= running_alike) over = {};
    const bool under_is_nearer = under && (!over || -under.distance_m < over.distance_m);
    if (under_is_nearer && is_sunk_under_here(surface, point, normal, -under.distance_m)) return {under};
    if (over) return {over};

    if (!surface.lies_along_skin[triangle]) return {};
    float radius_m = 0;
    for (const Vec2& place : tile) radius_m = std::max(radius_m, (point_on(corners, place) - point).norm());
    Spot beside = wall.nearest(point, surface.tolerances.fringe_m, [&](const Spot& spot) {
        const Vec3 offset = wall.point(spot) - point;
        // Sunk cloth is followed a little further, since its edge lies off the skin's normals.
        const float beside_m = radius_m + std::max(-offset.dot(normal), 0.0F);
        return offset.cross(normal).norm() <= beside_m && are_layers(spot, wall.normal(spot.triangle).dot(normal));
    });
    if (beside) beside.distance_m = normal.dot(wall.point(beside) - point);
    return {beside, true};
}

/// Under a bulging muscle, a thin sleeve lies off the skin's normals.
Anchor find_slanted_anchor(const Surface& surface, const Surface& outer, const Vec3& point, const Vec3& normal) {
    const Shape wall = outer.rest_wall();
    const Spot nearest = wall.nearest(point, surface.tolerances.deepest_sunk_m);
    if (!nearest || !outer.lies_along_skin[nearest.triangle] || !is_squarely_outside(point, wall, nearest, outer))
        return {};
    const Vec3 upward = (point - wall.point(nearest)) / nearest.distance_m;
    if (upward.dot(normal) <= running_alike || !is_sunk_under_here(surface, point, upward, nearest.distance_m))
        return {};
    return {{nearest.triangle, nearest.place, -nearest.distance_m}};
}

bool may_have_anchors(const Corners& corners, const Vec3& normal, const Box& wall_bounds,
                      const Tolerances& tolerances) {
    Box swept;
    for (const Vec3& corner : corners)
        swept.extend(corner + tolerances.widest_gap_m * normal).extend(corner - tolerances.deepest_sunk_m * normal);
    return wall_bounds.squaredExteriorDistance(swept) <= tolerances.fringe_m * tolerances.fringe_m;
}

bool is_sunk(const Anchor& anchor) {
    return anchor.covers() && anchor.spot.distance_m < 0;
}

/// Spreads from where the wall is known to be sunk to the tiles whose normals miss it.
void fill_sunk_holes(const Surface& surface, const Surface& outer, std::vector<std::uint32_t> sunk,
                     std::vector<Anchor>& anchors) {
    const Shape inner = surface.rest_wall();
    std::vector<bool> is_tried(surface.wall_size, false);
    while (!sunk.empty()) {
        const Triangle neighbours = surface.neighbours[sunk.back()];
        sunk.pop_back();
        for (const std::uint32_t triangle : neighbours) {
            if (triangle == no_triangle || is_tried[triangle] || !surface.lies_along_skin[triangle]) continue;
            is_tried[triangle] = true;
            for (std::uint32_t tile = surface.tile_starts[triangle]; tile < surface.tile_starts[triangle + 1]; ++tile) {
                if (anchors[tile].covers()) continue;
                const Anchor anchor = find_slanted_anchor(
                    surface, outer, point_on(inner.corners(triangle), middle_of(surface.tiles[tile])),
                    inner.normal(triangle));
                if (!anchor) continue;
                anchors[tile] = anchor;
                sunk.push_back(triangle);
            }
        }
    }
}

}  // namespace

bool is_squarely_outside(const Vec3& point, const Shape& wall, const Spot& nearest, const Surface& outer) {
    constexpr float cos_60_deg = 0.5F;
    return wall.normal(nearest.triangle).dot(point - wall.point(nearest)) > cos_60_deg * nearest.distance_m &&
           !outer.rest_edges().nearest(outer.rest_wall().point(nearest), outer.tolerances.edge_margin_m);
}

Cover find_cover(std::span<const Surface> surfaces, PartIndex inner, PartIndex outer) {
    const Surface& surface = surfaces[inner];
    const Shape inner_shape = surface.rest_wall();
    const Box wall_bounds = surfaces[outer].rest_tree.bounds();
    Cover cover{inner, outer};
    if (wall_bounds.isEmpty()) return cover;

    std::vector<std::uint32_t> sunk;
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        const Corners corners = inner_shape.corners(triangle);
        const Vec3 normal = area_vector(corners).normalized();
        if (!may_have_anchors(corners, normal, wall_bounds, surface.tolerances)) continue;
        for (std::uint32_t tile = surface.tile_starts[triangle]; tile < surface.tile_starts[triangle + 1]; ++tile) {
            const Anchor anchor = find_anchor(surface, surfaces[outer], triangle, surface.tiles[tile], normal);
            if (!anchor) continue;
            cover.anchors.resize(surface.tiles.size());
            cover.anchors[tile] = anchor;
            if (is_sunk(anchor) && (sunk.empty() || sunk.back() != triangle)) sunk.push_back(triangle);
        }
    }
    if (cover.anchors.empty()) return cover;
    fill_sunk_holes(surface, surfaces[outer], std::move(sunk), cover.anchors);
    sum_areas(surface, cover);
    return cover;
}

void sum_areas(const Surface& inner, Cover& cover) {
    cover.area_m2 = cover.sunk_area_m2 = 0;
    if (std::ranges::none_of(cover.anchors, &Anchor::operator bool)) cover.anchors.clear();
    for (std::uint32_t triangle = 0; !cover.anchors.empty() && triangle < inner.wall_size; ++triangle) {
        for (std::uint32_t tile = inner.tile_starts[triangle]; tile < inner.tile_starts[triangle + 1]; ++tile) {
            if (!cover.anchors[tile].covers()) continue;
            const float area_m2 = area_of(inner.rest_wall().corners(triangle)) * to_polygon(inner.tiles[tile]).share();
            cover.area_m2 += area_m2;
            if (is_sunk(cover.anchors[tile])) cover.sunk_area_m2 += area_m2;
        }
    }
}

FITGATE_HOT_LOOP void prepare_for_frames(std::span<const Surface> surfaces, Cover& cover, bool is_followed) {
    if (cover.anchors.empty()) return;
    const Surface& surface = surfaces[cover.inner];
    const Tolerances& tolerances = surface.tolerances;
    const float widest_listed_gap_m = 0.06F * tolerances.size;
    const Shape wall = surfaces[cover.outer].rest_wall();
    const Shape edges = surfaces[cover.outer].rest_edges();
    cover.sentinel_of.assign(surface.wall_size, no_triangle);
    std::vector<Neighbourhoods::Member> members;
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        const Anchor* lowest = nullptr;
        float widest_m = 0;
        for (std::uint32_t tile = surface.tile_starts[triangle]; tile < surface.tile_starts[triangle + 1]; ++tile) {
            Anchor& anchor = cover.anchors[tile];
            if (!anchor) continue;
            anchor.is_by_edge = is_followed && edges.nearest(wall.point(anchor.spot), tolerances.tile_m);
            widest_m = std::max(widest_m, std::abs(anchor.spot.distance_m));
            if (lowest == nullptr || anchor.spot.distance_m < lowest->spot.distance_m) lowest = &anchor;
        }
        if (lowest == nullptr) continue;
        cover.sentinel_of[triangle] = static_cast<std::uint32_t>(cover.sentinels.size());
        cover.sentinels.push_back({triangle, static_cast<std::uint32_t>(lowest - cover.anchors.data())});
        members.push_back({triangle, !is_followed || widest_m > widest_listed_gap_m
                                         ? 0
                                         : tolerances.line_reach_m(widest_m + 0.005F * tolerances.size)});
    }
    cover.neighbourhoods = Neighbourhoods(surface, surfaces[cover.outer], members);
}

}  // namespace fitgate
