#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include <Eigen/Geometry>

namespace fitgate {

using Vec2 = Eigen::Vector2f;
using Vec3 = Eigen::Vector3f;
using Vec4 = Eigen::Vector4f;
using Quat = Eigen::Quaternionf;
using Affine = Eigen::Affine3f;
using Box = Eigen::AlignedBox3f;

/// Three vertex numbers.
using Triangle = std::array<std::uint32_t, 3>;
/// Three points.
using Corners = std::array<Vec3, 3>;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float mm_per_m = 1000.0F;
inline constexpr float mm2_per_m2 = 1.0e6F;

constexpr float radians(float angle_deg) {
    return angle_deg * pi / 180.0F;
}
constexpr float degrees(float angle_rad) {
    return angle_rad * 180.0F / pi;
}

/// Twice the area, along the normal that the winding gives.
inline Vec3 area_vector(const Corners& corners) {
    return (corners[1] - corners[0]).cross(corners[2] - corners[0]);
}
inline float area_of(const Corners& corners) {
    return 0.5F * area_vector(corners).norm();
}
inline Vec3 centre_of(const Corners& corners) {
    return (corners[0] + corners[1] + corners[2]) / 3.0F;
}
/// `weights` are those of the second and third corner.
inline Vec3 point_on(const Corners& corners, const Vec2& weights) {
    return corners[0] + weights.x() * (corners[1] - corners[0]) + weights.y() * (corners[2] - corners[0]);
}

/// Scale, then rotation, then translation.
struct Transform {
    Vec3 translation = Vec3::Zero();
    Quat rotation = Quat::Identity();
    Vec3 scale = Vec3::Ones();
    /// A second scale, after the rotation, that undoes a parent's uneven one: Maya's segment scale compensate.
    Vec3 compensation = Vec3::Ones();
};

Affine to_affine(const Transform& transform);

/// Shear is dropped; a mirror becomes a negative X scale.
Transform decompose(const Affine& affine);

/// The factor by which lengths grow, averaged over the axes.
float mean_scale(const Affine& affine);

}  // namespace fitgate
