#pragma once

#include <span>
#include <vector>

#include "qa/geometry/triangle.h"

namespace fitgate {

inline Box box_around(std::span<const Vec3> points) {
    Box box;
    for (const Vec3& point : points) box.extend(point);
    return box;
}

/// The weights of a place's three corners.
inline Vec3 shares_of(const Vec2& place) {
    return {1 - place.sum(), place.x(), place.y()};
}

/// For each point, the mean normal of its triangles, by area. It is zero for a point that has none.
inline std::vector<Vec3> normals_by_area(std::span<const Vec3> points, std::span<const Triangle> triangles) {
    std::vector<Vec3> normals(points.size(), Vec3::Zero());
    for (const Triangle& triangle : triangles) {
        const Vec3 area = area_vector(corners_of(points, triangle));
        for (const std::uint32_t point : triangle) normals[point] += area;
    }
    for (Vec3& normal : normals) normal.normalize();
    return normals;
}

}  // namespace fitgate
