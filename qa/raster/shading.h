#pragma once

#include <span>
#include <vector>

#include "qa/model/image.h"
#include "qa/model/mesh.h"
#include "qa/raster/camera.h"

namespace fitgate {

/// Coloured triangles in world space, ready to draw.
struct Drawing {
    std::vector<Vec3> points_m;
    std::vector<Triangle> triangles;
    std::vector<Vec3> colours;  ///< Linear RGB, one per triangle.

    /// Adds a posed mesh in the colours of its materials and vertices. Textures are not sampled.
    void add(const Mesh& mesh, std::span<const Vec3> posed_m);
    void add(std::span<const Vec3> posed_m, std::span<const Triangle> more, const Vec3& colour);

    Box bounds() const;
};

Vec3 to_linear(Rgba colour);
Rgba to_srgb(const Vec3& linear);

inline constexpr Rgba paper_colour{244, 242, 238};

/// The factor on a face's colour, from either side.
float light_on(const Corners& corners, const Camera& camera);

/// A flat-shaded, anti-aliased picture, lit from the viewer's upper left. Both sides of a triangle are drawn.
Image render(const Drawing& drawing, const Camera& camera, Rgba background = paper_colour);

}  // namespace fitgate
