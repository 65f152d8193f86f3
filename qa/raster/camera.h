#pragma once

#include <span>

#include "qa/model/math.h"

namespace fitgate {

/// An orthographic view.
struct Camera {
    Vec3 centre_m = Vec3::Zero();  ///< What the middle of the picture shows.
    Vec3 right = Vec3::UnitX();
    Vec3 up = Vec3::UnitY();
    Vec3 toward = Vec3::UnitZ();  ///< From the scene to the viewer.
    float pixel_m = 0.002F;
    int width_px = 0;
    int height_px = 0;

    /// Pixels from the left, pixels from the top, and metres nearer than the centre.
    Vec3 project(const Vec3& point_m) const {
        const Vec3 offset = point_m - centre_m;
        return {0.5F * width_px + offset.dot(right) / pixel_m, 0.5F * height_px - offset.dot(up) / pixel_m,
                offset.dot(toward)};
    }

    Vec3 unproject(const Vec3& screen) const {
        return centre_m + (screen.x() - 0.5F * width_px) * pixel_m * right +
               (0.5F * height_px - screen.y()) * pixel_m * up + screen.z() * toward;
    }
};

/// A direction to a viewer. Azimuth 0 is the front (+Z) and 90° the character's left (+X).
Vec3 view_direction(float azimuth_deg, float elevation_deg = 0);

/// An upright camera whose picture is `height_m` tall.
Camera look_from(const Vec3& toward, const Vec3& centre_m, float height_m, int width_px, int height_px);

/// An upright camera that holds all of `bounds`, with a small margin.
Camera frame_box(const Vec3& toward, const Box& bounds, int width_px, int height_px);

/// The same, fitted closely around points.
Camera frame_points(const Vec3& toward, std::span<const Vec3> points_m, int width_px, int height_px);

/// A camera that holds `bounds`, given along its right and up axes, with its pixels on a grid through the origin.
/// The pixel grows if the picture would be more than 4096 across.
Camera frame_on_grid(const Vec3& toward, const Eigen::AlignedBox2f& bounds_m, float pixel_m);

}  // namespace fitgate
