#pragma once

#include <functional>

#include "qa/model/image.h"
#include "qa/raster/camera.h"

namespace fitgate {

/// The nearest texel; a texture repeats.
Rgba texel(const Image& image, const Vec2& uv);
Vec4 linear_texel(const Image& image, const Vec2& uv);

template <class Value>
Value blend_corners(const std::vector<Value>& values, const Triangle& triangle, const Vec2& place) {
    return (1 - place.sum()) * values[triangle[0]] + place.x() * values[triangle[1]] + place.y() * values[triangle[2]];
}

/// Triangles in world space whose colour is asked for point by point.
struct PaintedMesh {
    std::vector<Vec3> points_m;
    std::span<const Triangle> triangles;
    /// Linear RGBA at a place on a triangle.
    std::function<Vec4(std::uint32_t triangle, const Vec2& place)> colour_at;
    /// Empty, or for each triangle the alpha below which it is not drawn.
    std::vector<float> cutoffs;
    std::vector<Vec3> normals = {};  ///< One per point, or none for flat shading.
};

/// As `render` does for flat colours.
Image render_painted(std::span<const PaintedMesh> meshes, const Camera& camera);

}  // namespace fitgate
