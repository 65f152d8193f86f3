#include "qa/raster/camera.h"

#include <algorithm>
#include <cmath>

namespace fitgate {

Vec3 view_direction(float azimuth_deg, float elevation_deg) {
    const float level = std::cos(radians(elevation_deg));
    return {level * std::sin(radians(azimuth_deg)), std::sin(radians(elevation_deg)),
            level * std::cos(radians(azimuth_deg))};
}

Camera look_from(const Vec3& toward, const Vec3& centre_m, float height_m, int width_px, int height_px) {
    const Vec3 across = Vec3::UnitY().cross(toward);
    const Vec3 right = across.isZero() ? Vec3::UnitX() : across.normalized();
    return {centre_m, right, toward.cross(right), toward, height_m / height_px, width_px, height_px};
}

Camera frame_box(const Vec3& toward, const Box& bounds, int width_px, int height_px) {
    constexpr float margin = 1.08F;
    constexpr float smallest_pixel_m = 1e-6F;
    Camera camera = look_from(toward, bounds.center(), 1, width_px, height_px);
    const float width_m = bounds.sizes().dot(camera.right.cwiseAbs());
    const float height_m = bounds.sizes().dot(camera.up.cwiseAbs());
    camera.pixel_m = std::max({margin * width_m / width_px, margin * height_m / height_px, smallest_pixel_m});
    return camera;
}

}  // namespace fitgate
