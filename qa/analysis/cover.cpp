#include "qa/analysis/cover.h"

#include "qa/analysis/wall.h"

namespace fitgate {
namespace {

constexpr float widest_gap_m = 0.2F;
constexpr float deepest_sunk_m = 0.12F;
constexpr float fringe_width_m = 0.025F;

/// A line down from the scalp reaches a collar that is sunk in the neck, but that collar belongs to the neck.
bool is_sunk_under_here(const Shape& inner, const Vec3& point, const Vec3& normal, float depth_m) {
    constexpr float surely_here_m = 0.008F;
    if (depth_m <= surely_here_m) return true;
    bool leaves_the_part = false;
    inner.pierce(point, normal, -depth_m, 0, [&](const Spot&, float facing) { leaves_the_part |= facing < 0; });
    return !leaves_the_part && !inner.nearest(point - depth_m * normal, (depth_m - surely_here_m) / 2);
}

Anchor find_anchor(const Shape& inner, const Shape& wall, const Vec3& point, const Vec3& normal) {
    Spot over{no_triangle, {}, widest_gap_m};
    Spot under{no_triangle, {}, -deepest_sunk_m};
    float over_facing = 0;
    wall.pierce(point, normal, -deepest_sunk_m, widest_gap_m, [&](const Spot& spot, float facing) {
        if (spot.distance_m >= 0 && spot.distance_m < over.distance_m) {
            over = spot;
            over_facing = facing;
        } else if (spot.distance_m < 0 && spot.distance_m > under.distance_m && facing > running_alike) {
            under = spot;
        }
    });
    // Cloth that faces the surface, as a vest faces a bare arm, does not cover it.
    if (over_facing <= running_alike) over = {};
    const bool under_is_nearer = under && (!over || -under.distance_m < over.distance_m);
    if (under_is_nearer && is_sunk_under_here(inner, point, normal, -under.distance_m)) return {under};
    if (over) return {over};

    Spot beside = wall.nearest(point, fringe_width_m, [&](const Spot& spot) {
        return wall.normal(spot.triangle).dot(normal) > running_alike;
    });
    if (beside) beside.distance_m = normal.dot(wall.point(beside) - point);
    return {beside, true};
}

bool may_have_anchors(const Corners& corners, const Vec3& normal, const Box& wall_bounds) {
    Box swept;
    for (const Vec3& corner : corners)
        swept.extend(corner + widest_gap_m * normal).extend(corner - deepest_sunk_m * normal);
    return wall_bounds.squaredExteriorDistance(swept) <= fringe_width_m * fringe_width_m;
}

}  // namespace

Cover find_cover(std::span<const Surface> surfaces, PartIndex inner, PartIndex outer) {
    const Surface& surface = surfaces[inner];
    const Shape inner_shape = surface.rest_wall();
    const Shape wall = surfaces[outer].rest_wall();
    const Box wall_bounds = wall.tree->bounds();
    Cover cover{inner, outer};
    if (wall_bounds.isEmpty()) return cover;
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        const Corners corners = inner_shape.corners(triangle);
        const Vec3 normal = area_vector(corners).normalized();
        if (!may_have_anchors(corners, normal, wall_bounds)) continue;
        const Anchor* lowest = nullptr;
        for (std::uint32_t tile = surface.tile_starts[triangle]; tile < surface.tile_starts[triangle + 1]; ++tile) {
            const Anchor anchor =
                find_anchor(inner_shape, wall, point_on(corners, middle_of(surface.tiles[tile])), normal);
            if (!anchor) continue;
            cover.anchors.resize(surface.tiles.size());
            cover.anchors[tile] = anchor;
            if (lowest == nullptr || anchor.spot.distance_m < lowest->spot.distance_m) lowest = &cover.anchors[tile];
            if (anchor.is_fringe) continue;
            const float area_m2 = area_of(corners) * to_polygon(surface.tiles[tile]).share();
            cover.area_m2 += area_m2;
            if (anchor.spot.distance_m < 0) cover.sunk_area_m2 += area_m2;
        }
        if (lowest != nullptr)
            cover.sentinels.push_back({triangle, static_cast<std::uint32_t>(lowest - cover.anchors.data())});
    }
    return cover;
}

}  // namespace fitgate
