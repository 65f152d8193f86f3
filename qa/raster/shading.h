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
    std::vector<Vec3> normals;  ///< For the first points; triangles on later ones are shaded flat.

    /// Adds a posed mesh in the colours of its materials and vertices. Textures are not sampled.
    void add(const Mesh& mesh, std::span<const Vec3> posed_m);
    void add(std::span<const Vec3> posed_m, std::span<const Triangle> more, const Vec3& colour);

    /// Shades all that has been added so far smoothly.
    void smooth();

    Box bounds() const;
};

Vec3 to_linear(Rgba colour);
Rgba to_srgb(const Vec3& linear);

inline constexpr Rgba paper_colour{244, 242, 238};

/// The factor on a face's colour at a place on it, from either side. It is flat unless `normals` has its points', and
/// a sharp edge stays sharp.
float light_on(std::span<const Vec3> points_m, std::span<const Vec3> normals, const Triangle& triangle,
               const Vec2& place, const Camera& camera);

/// Pictures take this many samples across a pixel, and as many down it.
inline constexpr int samples_across = 3;
Camera sampling_camera(const Camera& camera);

/// An anti-aliased picture, lit from the viewer's upper left. Both sides of a triangle are drawn.
Image render(const Drawing& drawing, const Camera& camera, Rgba background = paper_colour);

}  // namespace fitgate
