#pragma once

#include <limits>
#include <optional>
#include <span>

#include "qa/geometry/lanes.h"

namespace fitgate {

inline constexpr std::uint32_t no_triangle = std::numeric_limits<std::uint32_t>::max();

// A place on a triangle is given as the weights of its second and third corner; see `point_on`.

EIGEN_ALWAYS_INLINE Corners corners_of(std::span<const Vec3> points, const Triangle& triangle) {
    return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
}

EIGEN_ALWAYS_INLINE LaneCorners lane_corners_of(std::span<const Vec3> points, const Triangle& triangle) {
    return {to_lanes(points[triangle[0]]), to_lanes(points[triangle[1]]), to_lanes(points[triangle[2]])};
}

/// The place in the triangle's plane that is under `point`; it may lie outside the triangle.
Vec2 place_in_plane(const Corners& corners, const Vec3& point);

/// The place on the triangle that is nearest to `point`.
Vec2 nearest_place(const Corners& corners, const Vec3& point);

struct LineHit {
    float distance;  ///< Along the direction; negative behind the origin.
    Vec2 place;
    float facing;  ///< The cosine between a unit direction and the triangle's normal.
};

/// Where a line meets a triangle, from either side. Edges count, so that no line slips between two neighbours.
EIGEN_ALWAYS_INLINE std::optional<LineHit> hit_line(const LaneCorners& corners, const Lanes& origin,
                                                    const Lanes& direction) {
    // The line is inside if the volumes that it spans with the three edges have one sign.
    constexpr float slack = 1e-4F;
    const Lanes first_edge = corners[1] - corners[0];
    const Lanes second_edge = corners[2] - corners[0];
    const Lanes offset = corners[0] - origin;
    const Lanes normal = cross_lanes(first_edge, second_edge);
    const Lanes sideways = cross_lanes(offset, direction);
    const Lanes volumes = sums_of(second_edge * sideways, -first_edge * sideways, normal * direction);
    const Lanes place = volumes / spread<2>(volumes);
    const Lanes weights = shuffle<0, 1, 0, 0>(place, 1 - spread<0>(place) - spread<1>(place));
    if (lanes_at_most(Lanes::Constant(-slack), weights) != all_lanes) return std::nullopt;
    const Lanes along_normal = sums_of(normal * offset, normal * normal, normal);
    return LineHit{along_normal[0] / volumes[2], {place[0], place[1]}, volumes[2] / std::sqrt(along_normal[1])};
}

/// A stretch between two places on a triangle.
struct Cut {
    Vec2 from;
    Vec2 to;
};

/// A quick test that rules out most pairs that do not cut each other.
EIGEN_ALWAYS_INLINE bool may_cut(const LaneCorners& a, const LaneCorners& b) {
    return straddles_plane(b, a) && straddles_plane(a, b);
}

/// Where `blade` passes through `target`, as places on `target`. Triangles in one plane do not cut each other.
std::optional<Cut> cut_through(const Corners& target, const Corners& blade);

}  // namespace fitgate
