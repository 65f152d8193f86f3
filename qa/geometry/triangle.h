#pragma once

#include <optional>
#include <span>

#include "qa/model/math.h"

namespace fitgate {

// A place on a triangle is given as the weights of its second and third corner; see `point_on`.

inline Corners corners_of(std::span<const Vec3> points, const Triangle& triangle) {
    return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
}

/// The place on the triangle that is nearest to `point`.
Vec2 nearest_place(const Corners& corners, const Vec3& point);

struct LineHit {
    float distance;  ///< Along the direction; negative behind the origin.
    Vec2 place;
};

/// Where a line meets a triangle, from either side. Edges count, so that no line slips between two neighbours.
inline std::optional<LineHit> hit_line(const Corners& corners, const Vec3& origin, const Vec3& direction) {
    // Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle Intersection", 1997.
    constexpr float slack = 1e-4F;
    const Vec3 first_edge = corners[1] - corners[0];
    const Vec3 second_edge = corners[2] - corners[0];
    const Vec3 sideways = direction.cross(second_edge);
    const float scale = 1 / first_edge.dot(sideways);
    const Vec3 offset = origin - corners[0];
    const float u = offset.dot(sideways) * scale;
    if (!(u >= -slack && u <= 1 + slack)) return std::nullopt;
    const Vec3 upright = offset.cross(first_edge);
    const float v = direction.dot(upright) * scale;
    if (!(v >= -slack && u + v <= 1 + slack)) return std::nullopt;
    return LineHit{second_edge.dot(upright) * scale, {u, v}};
}

/// A stretch between two places on a triangle.
struct Cut {
    Vec2 from;
    Vec2 to;
};

/// Where `blade` passes through `target`, as places on `target`. Triangles in one plane do not cut each other.
std::optional<Cut> cut_through(const Corners& target, const Corners& blade);

}  // namespace fitgate
