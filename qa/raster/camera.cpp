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

Camera frame_points(const Vec3& toward, std::span<const Vec3> points_m, int width_px, int height_px) {
    const Camera axes = look_from(toward, Vec3::Zero(), 1, width_px, height_px);
    Box seen;
    for (const Vec3& point : points_m) seen.extend(Vec3(point.dot(axes.right), point.dot(axes.up), point.dot(toward)));
    const Camera fitted = frame_box(Vec3::UnitZ(), seen, width_px, height_px);
    const Vec3 centre_m = seen.center().x() * axes.right + seen.center().y() * axes.up + seen.center().z() * toward;
    return look_from(toward, centre_m, fitted.pixel_m * height_px, width_px, height_px);
}

Camera frame_on_grid(const Vec3& toward, const Eigen::AlignedBox2f& bounds_m, float pixel_m) {
    constexpr float widest_px = 4096;
    Camera camera = look_from(toward, Vec3::Zero(), 1, 1, 1);
    camera.pixel_m = std::max(pixel_m, bounds_m.sizes().maxCoeff() / widest_px);
    const Vec2 low_px = (bounds_m.min() / camera.pixel_m).array().floor();
    const Vec2 high_px = (bounds_m.max() / camera.pixel_m).array().floor() + 1;
    camera.width_px = static_cast<int>(high_px.x() - low_px.x());
    camera.height_px = static_cast<int>(high_px.y() - low_px.y());
    const Vec2 centre_m = camera.pixel_m * (low_px + high_px) / 2;
    camera.centre_m = centre_m.x() * camera.right + centre_m.y() * camera.up;
    return camera;
}

}  // namespace fitgate
