#pragma once

#include <functional>
#include <span>
#include <vector>

#include "qa/geometry/triangle.h"

namespace fitgate {

struct Ray {
    Vec3 origin_m;
    Vec3 direction;
};

/// Triangles that block rays from either side.
class Blockers {
public:
    virtual ~Blockers() = default;

    /// For each ray, whether it gets clear of everything. Neighbours in the list should be alike.
    virtual std::vector<bool> escapes(std::span<const Ray> rays) const = 0;

    /// For each ray, the number of the first triangle that it meets, or `no_triangle`.
    virtual std::vector<std::uint32_t> first_hits(std::span<const Ray> rays) const = 0;
};

/// The number of directions in a fan.
inline constexpr int fan_size = 13;

/// Directions that are not grazing: the normal itself, four at 35° from it, and eight at 60°.
/// The ray starts just off the surface.
Ray fan_ray(const Ray& point, int index);

/// For each point and normal, whether a ray of its fan gets clear. Those before `first_index` are not tried, nor
/// those that `counts`, if given, refuses.
std::vector<bool> can_be_seen(const Blockers& scene, std::span<const Ray> points, int first_index = 0,
                              const std::function<bool(const Ray&)>& counts = {});

/// For each point and normal, the share of its fan that gets clear.
std::vector<float> openness(const Blockers& scene, std::span<const Ray> points);

}  // namespace fitgate
