#include "qa/analysis/views/backing.h"

#include <algorithm>

namespace fitgate {

bool is_opaque(const Fitting& fitting, PartIndex part, std::uint32_t triangle) {
    const Mesh& mesh = fitting.part(part).mesh;
    const Material& material = mesh.materials[mesh.triangle_materials[fitting.surfaces[part].faces[triangle]]];
    return material.alpha_mode == AlphaMode::opaque;
}

Backing backing_at(Frame& frame, PartIndex part, std::uint32_t triangle, const Vec2& place,
                   std::span<const PartIndex> outers) {
    constexpr float deepest_backing_m = 0.12F;
    constexpr float highest_m = 0.2F;
    constexpr float touching_m = 0.001F;
    constexpr float slide_m = 0.05F;
    const Fitting& fitting = frame.fitting();
    const Surface& surface = fitting.surfaces[part];
    const Corners corners = corners_of(frame.points(part), surface.triangles[triangle]);
    const Vec3 rest_m = point_on(corners_of(surface.rest_m, surface.triangles[triangle]), place);
    Backing backing;
    for (const Cover& cover : fitting.covers) {
        if (cover.inner != part || cover.anchors.empty() ||
            (!outers.empty() && std::ranges::count(outers, cover.outer) == 0))
            continue;
        const Shape resting_wall = fitting.surfaces[cover.outer].rest_wall();
        const auto visit = [&](const Spot& spot, float facing) {
            // Cloth that was far away at rest belongs to another limb.
            const bool is_own = (resting_wall.point(spot) - rest_m).norm() < slide_m + std::abs(spot.distance_m);
            if (facing <= 0 || !is_own || !is_opaque(fitting, cover.outer, spot.triangle)) return;
            (spot.distance_m > touching_m ? backing.is_over : backing.is_under) = true;
        };
        frame.wall(cover.outer)
            .pierce(point_on(corners, place), area_vector(corners).normalized(), -deepest_backing_m, highest_m, visit);
        // The normal of a bulge may come to miss the thinner cloth within it.
        const auto is_sunk_nearby = [&](const Anchor& anchor) {
            return anchor.covers() && !anchor.is_by_edge && anchor.spot.distance_m < touching_m &&
                   is_opaque(fitting, cover.outer, anchor.spot.triangle) &&
                   (frame.wall(cover.outer).point(anchor.spot) - point_on(corners, place)).norm() <
                       slide_m - anchor.spot.distance_m;
        };
        if (backing.is_under || triangle >= surface.wall_size) continue;
        backing.is_under = std::any_of(cover.anchors.begin() + surface.tile_starts[triangle],
                                       cover.anchors.begin() + surface.tile_starts[triangle + 1], is_sunk_nearby);
    }
    return backing;
}

std::vector<SunkWall> find_sunk_walls(const Fitting& fitting, PartIndex part, std::span<const PartIndex> outers) {
    const Surface& surface = fitting.surfaces[part];
    std::vector<SunkWall> walls(surface.wall_size);
    for (const Cover& cover : fitting.covers) {
        if (cover.inner != part || cover.sunk_area_m2 == 0 ||
            (!outers.empty() && std::ranges::count(outers, cover.outer) == 0))
            continue;
        const Surface& outer = fitting.surfaces[cover.outer];
        for (std::uint32_t triangle = 0; triangle < walls.size(); ++triangle) {
            const Vec3 centre_m = centre_of(surface.rest_wall().corners(triangle));
            SunkWall& known = walls[triangle];
            const Spot nearest = outer.rest_wall().nearest(
                centre_m, known.spot ? known.spot.distance_m : 0.08F * fitting.tolerances.size);
            if (nearest && is_opaque(fitting, cover.outer, nearest.triangle) &&
                is_squarely_outside(centre_m, outer.rest_wall(), nearest, outer))
                known = {cover.outer, nearest};
        }
    }
    return walls;
}

bool is_still_outside(Frame& frame, PartIndex part, std::uint32_t triangle, const SunkWall& sunk) {
    if (!sunk.spot) return false;
    const Fitting& fitting = frame.fitting();
    const Shape wall{frame.points(sunk.garment), fitting.surfaces[sunk.garment].wall()};
    const Vec3 centre_m = centre_of(corners_of(frame.points(part), fitting.surfaces[part].triangles[triangle]));
    return (wall.point(sunk.spot) - centre_m).norm() < sunk.spot.distance_m + 0.05F * fitting.tolerances.size;
}

}  // namespace fitgate
