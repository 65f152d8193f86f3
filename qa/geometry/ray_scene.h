#pragma once

#include <memory>

#include "qa/geometry/blockers.h"

namespace fitgate {

/// Triangles that Embree traces, in packets. It repays its making when rays are many.
class RayScene final : public Blockers {
public:
    RayScene(std::span<const Vec3> points_m, std::span<const Triangle> triangles);
    ~RayScene() override;
    RayScene(const RayScene&) = delete;
    RayScene& operator=(const RayScene&) = delete;

    std::vector<bool> escapes(std::span<const Ray> rays) const override;
    std::vector<std::uint32_t> first_hits(std::span<const Ray> rays) const override;

private:
    struct Embree;
    std::unique_ptr<Embree> embree_;
};

}  // namespace fitgate
