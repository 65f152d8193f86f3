#pragma once

#include <memory>
#include <span>
#include <vector>

#include "qa/geometry/triangle.h"

namespace fitgate {

struct Ray {
    Vec3 origin_m;
    Vec3 direction;
};

/// Triangles that block rays from either side, traced by Embree.
class RayScene {
public:
    RayScene(std::span<const Vec3> points_m, std::span<const Triangle> triangles);
    ~RayScene();
    RayScene(const RayScene&) = delete;
    RayScene& operator=(const RayScene&) = delete;

    /// Refits the hierarchy that was built for the first points, so answers do not depend on earlier poses.
    void move(std::span<const Vec3> points_m);

    /// For each ray, whether it gets clear of everything. Rays go in packets, so neighbours should be alike.
    std::vector<bool> escapes(std::span<const Ray> rays) const;

    /// For each ray, the number of the first triangle that it meets, or `no_triangle`.
    std::vector<std::uint32_t> first_hits(std::span<const Ray> rays) const;

private:
    struct Embree;
    std::unique_ptr<Embree> embree_;
};

/// The number of directions in a fan.
inline constexpr int fan_size = 13;

/// Directions that are not grazing: the normal itself, four at 35° from it, and eight at 60°.
/// The ray starts just off the surface.
Ray fan_ray(const Ray& point, int index);

/// For each point and normal, whether a ray of its fan gets clear. Those before `first_index` are not tried.
std::vector<bool> can_be_seen(const RayScene& scene, std::span<const Ray> points, int first_index = 0);

/// For each point and normal, the share of its fan that gets clear.
std::vector<float> openness(const RayScene& scene, std::span<const Ray> points);

}  // namespace fitgate
