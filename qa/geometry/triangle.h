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
    return {load_lanes(points[triangle[0]]), load_lanes(points[triangle[1]]), load_lanes(points[triangle[2]])};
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

namespace detail {

/// The place where a line meets a triangle's plane, in the first two lanes, and the rest of what `LineHit` needs.
struct PlaneMeeting {
    EIGEN_ALWAYS_INLINE PlaneMeeting(const LaneCorners& corners, const Lanes& origin, const Lanes& direction)
        : offset(corners[0] - origin), normal(cross_lanes(corners[1] - corners[0], corners[2] - corners[0])) {
        const Lanes sideways = cross_lanes(offset, direction);
        volumes =
            sums_of((corners[2] - corners[0]) * sideways, (corners[0] - corners[1]) * sideways, normal * direction);
        place = volumes / spread<2>(volumes);
    }

    EIGEN_ALWAYS_INLINE LineHit hit() const {
        const Lanes along_normal = sums_of(normal * offset, normal * normal, normal);
        return {along_normal[0] / volumes[2], {place[0], place[1]}, volumes[2] / std::sqrt(along_normal[1])};
    }

    Lanes offset;
    Lanes normal;
    Lanes volumes;
    Lanes place;
};

}  // namespace detail

/// Where a line meets a triangle's plane; the place may lie outside the triangle.
EIGEN_ALWAYS_INLINE LineHit hit_plane(const LaneCorners& corners, const Lanes& origin, const Lanes& direction) {
    return detail::PlaneMeeting(corners, origin, direction).hit();
}

/// Where a line meets a triangle, from either side. Edges count, so that no line slips between two neighbours.
EIGEN_ALWAYS_INLINE std::optional<LineHit> hit_line(const LaneCorners& corners, const Lanes& origin,
                                                    const Lanes& direction) {
    constexpr float slack = 1e-4F;
    const detail::PlaneMeeting meeting(corners, origin, direction);
    const Lanes weights = shuffle<0, 1, 0, 0>(meeting.place, 1 - spread<0>(meeting.place) - spread<1>(meeting.place));
    if (lanes_at_most(Lanes::Constant(-slack), weights) != all_lanes) return std::nullopt;
    return meeting.hit();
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
