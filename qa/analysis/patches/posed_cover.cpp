#include "qa/analysis/patches/posed_cover.h"

#include <algorithm>

namespace fitgate {
namespace {

/// Whether the back of the wall is the first thing met in several of six directions. A crease that skinning has
/// turned inside out may be the nearest cloth to a leg that is well inside a skirt.
bool is_surrounded(const Vec3& point, const Shape& wall, float reach_m) {
    int backs = 0;
    for (int axis = 0; axis < 3 && backs < 2; ++axis) {
        std::array<float, 2> nearest_m{reach_m, reach_m};
        std::array<bool, 2> is_back{};
        wall.pierce(point, Vec3::Unit(axis), -reach_m, reach_m, [&](const Spot& spot, float facing) {
            const int way = spot.distance_m < 0 ? 0 : 1;
            if (std::abs(spot.distance_m) >= nearest_m[way]) return;
            nearest_m[way] = std::abs(spot.distance_m);
            is_back[way] = facing * spot.distance_m > 0;
        });
        backs += static_cast<int>(std::count(is_back.begin(), is_back.end(), true));
    }
    return backs > 1;
}

}  // namespace

PosedCover::PosedCover(Frame& frame, const Cover& resting)
    : cover(resting),
      inner_surface(frame.fitting().surfaces[resting.inner]),
      outer_surface(frame.fitting().surfaces[resting.outer]),
      inner{frame.points(resting.inner), inner_surface.wall()},
      wall(frame.wall(resting.outer)) {}

template <class Pierce>
Spot PosedCover::wall_on_line(const Vec3& point, std::uint32_t tile, Pierce pierce) const {
    const Anchor& anchor = cover.anchors[tile];
    const float to_anchor_m = (wall.point(anchor.spot) - point).norm();
    bool is_covered = false;
    Spot under;
    pierce(outer_surface.tolerances.line_reach_m(to_anchor_m), [&](const Spot& spot, float facing) {
        if (is_covered || facing <= 0 || !is_own_stretch(spot, anchor.spot)) return is_covered;
        is_covered = spot.distance_m > -coincident_m;
        if (can_lie_under(spot.triangle, anchor) && (!under || -spot.distance_m < under.distance_m))
            under = {spot.triangle, spot.place, -spot.distance_m};
        return is_covered;
    });
    if (is_covered) return {};
    return under || anchor.is_fringe ? under : wall_far_behind(point, anchor.spot, to_anchor_m);
}

/// With no wall on its line, a point has left through an opening, or is far outside, as a knee through a skirt.
EIGEN_DONT_INLINE FITGATE_HOT_LOOP Spot PosedCover::wall_far_behind(const Vec3& point, const Spot& anchor,
                                                                    float to_anchor_m) const {
    const Spot nearest =
        wall.nearest(point, to_anchor_m + coincident_m, [&](const Spot& spot) { return is_own_stretch(spot, anchor); });
    return nearest && nearest.distance_m >= coincident_m && is_squarely_outside(point, wall, nearest, outer_surface) &&
                   (anchor.distance_m < 0 || !is_surrounded(point, wall, 3 * outer_surface.tolerances.widest_gap_m))
               ? nearest
               : Spot{};
}

EIGEN_DONT_INLINE FITGATE_HOT_LOOP Spot PosedCover::wall_under(const Vec3& point, const Vec3& normal,
                                                               std::uint32_t tile) const {
    // From the outside in, since the first cloth over the point settles it, and hair has hundreds of layers.
    return wall_on_line(point, tile, [&](float reach_m, auto visit) {
        wall.pierce_in_turn(point, -normal, -reach_m, reach_m, [&](const Spot& spot, float facing) {
            return visit(Spot{spot.triangle, spot.place, -spot.distance_m}, -facing) ? -2 * reach_m : reach_m;
        });
    });
}

FITGATE_HOT_LOOP Spot PosedCover::wall_under(const Vec3& point, const Vec3& normal, std::uint32_t tile,
                                             std::span<const std::uint32_t> nearby) const {
    return wall_on_line(point, tile,
                        [&, origin = to_lanes(point), direction = to_lanes(normal)](float reach_m, auto visit) {
                            for (const std::uint32_t triangle : nearby)
                                wall.pierce_triangle(triangle, origin, direction, -reach_m, reach_m, visit);
                        });
}

FITGATE_HOT_LOOP float PosedCover::distance_to_wall(const Vec3& point, std::uint32_t tile, float at_most_m) const {
    return wall
        .nearest(point, at_most_m, [&](const Spot& spot) { return is_own_stretch(spot, cover.anchors[tile].spot); })
        .distance_m;
}

}  // namespace fitgate
