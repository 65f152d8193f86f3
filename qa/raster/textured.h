#pragma once

#include <functional>

#include "qa/model/image.h"
#include "qa/raster/camera.h"

namespace fitgate {

/// Triangles in world space whose colour is asked for point by point.
struct PaintedMesh {
    std::vector<Vec3> points_m;
    std::span<const Triangle> triangles;
    /// Linear RGBA at a place on a triangle.
    std::function<Vec4(std::uint32_t triangle, const Vec2& place)> colour_at;
    /// Empty, or for each triangle the alpha below which it is not drawn.
    std::vector<float> cutoffs;
};

/// As `render` does for flat colours.
Image render_painted(std::span<const PaintedMesh> meshes, const Camera& camera);

}  // namespace fitgate
