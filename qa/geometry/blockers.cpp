#include "qa/geometry/blockers.h"

namespace fitgate {
namespace {

Vec3 fan_direction(const Vec3& normal, int index) {
    static const std::array<Vec3, fan_size> around_z = [] {
        std::array<Vec3, fan_size> directions{Vec3::UnitZ()};
        for (int i = 1; i < fan_size; ++i) {
            const float tilt = radians(i <= 4 ? 35 : 60);
            const float turn = radians(i <= 4 ? 90.0F * i + 22.5F : 45.0F * i);
            directions[i] = {std::sin(tilt) * std::cos(turn), std::sin(tilt) * std::sin(turn), std::cos(tilt)};
        }
        return directions;
    }();
    if (index == 0) return normal;
    // The frame comes from the normal alone, so the order of a triangle's corners does not matter.
    const Vec3 across = normal.cross(std::abs(normal.y()) < 0.99F ? Vec3::UnitY() : Vec3::UnitX()).normalized();
    return around_z[index].x() * across + around_z[index].y() * normal.cross(across) + around_z[index].z() * normal;
}

}  // namespace

FITGATE_HOT_LOOP Ray fan_ray(const Ray& point, int index) {
    constexpr float lift_m = 5e-5F;  // Keeps a ray from hitting the surface that it starts on.
    return {point.origin_m + lift_m * point.direction, fan_direction(point.direction, index)};
}

std::vector<bool> can_be_seen(const Blockers& scene, std::span<const Ray> points, int first_index,
                              const std::function<bool(const Ray&)>& counts) {
    std::vector<bool> seen(points.size(), false);
    std::vector<std::uint32_t> asked;
    std::vector<Ray> rays;
    for (int index = first_index; index < fan_size; ++index) {
        asked.clear();
        rays.clear();
        for (std::uint32_t point = 0; point < points.size(); ++point) {
            if (seen[point]) continue;
            const Ray ray = fan_ray(points[point], index);
            if (counts && !counts(ray)) continue;
            asked.push_back(point);
            rays.push_back(ray);
        }
        if (rays.empty()) continue;
        const std::vector<bool> clear = scene.escapes(rays);
        for (std::size_t i = 0; i < asked.size(); ++i) seen[asked[i]] = clear[i];
    }
    return seen;
}

std::vector<float> openness(const Blockers& scene, std::span<const Ray> points) {
    std::vector<float> shares(points.size(), 0);
    std::vector<Ray> rays(points.size());
    for (int index = 0; index < fan_size; ++index) {
        for (std::size_t i = 0; i < points.size(); ++i) rays[i] = fan_ray(points[i], index);
        const std::vector<bool> clear = scene.escapes(rays);
        for (std::size_t i = 0; i < points.size(); ++i) shares[i] += clear[i] ? 1.0F / fan_size : 0.0F;
    }
    return shares;
}

}  // namespace fitgate
