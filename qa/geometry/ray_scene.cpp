#include "qa/geometry/ray_scene.h"

#include <algorithm>
#include <cstring>
#include <limits>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "qa/model/error.h"

namespace fitgate {
namespace {

constexpr std::size_t packet_size = 8;

RTCDevice shared_device() {
    // Never released: Embree's threads may outlive static destructors.
    static RTCDevice device = rtcNewDevice(nullptr);
    if (device == nullptr)
        throw EnvironmentError("Embree does not start on this machine.\nIt needs a CPU with SSE2 or NEON.");
    return device;
}

/// A scene that failed to build blocks nothing, and every hidden patch would be reported.
void require_no_error() {
    const RTCError error = rtcGetDeviceError(shared_device());
    if (error != RTC_ERROR_NONE)
        throw EnvironmentError("Embree failed with error " + std::to_string(error) + ".\nCheck the free memory.");
}

/// Denormal numbers slow Embree down. The mode is put back, so that no other result depends on the thread.
class FlushToZero {
#ifdef EIGEN_VECTORIZE_SSE2
public:
    FlushToZero() {
        _mm_setcsr(previous_ | 0x8040U);
    }
    ~FlushToZero() {
        _mm_setcsr(previous_);
    }

private:
    unsigned previous_ = _mm_getcsr();
#endif
};

enum class Query { any_hit, first_hit };

/// Calls `take(index, packet, lane)` for each ray, once it is traced.
template <class Take>
void trace(RTCScene scene, std::span<const Ray> rays, Query query, Take take) {
    [[maybe_unused]] const FlushToZero flush_to_zero;
    for (std::size_t first = 0; first < rays.size(); first += packet_size) {
        const std::size_t count = std::min(packet_size, rays.size() - first);
        alignas(32) std::array<int, packet_size> lanes_in_use{};
        RTCRayHit8 packet;
        packet.ray = {};
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Ray& ray = rays[first + lane];
            lanes_in_use[lane] = -1;
            packet.ray.org_x[lane] = ray.origin_m.x();
            packet.ray.org_y[lane] = ray.origin_m.y();
            packet.ray.org_z[lane] = ray.origin_m.z();
            packet.ray.dir_x[lane] = ray.direction.x();
            packet.ray.dir_y[lane] = ray.direction.y();
            packet.ray.dir_z[lane] = ray.direction.z();
            packet.ray.tfar[lane] = std::numeric_limits<float>::infinity();
            packet.ray.mask[lane] = ~0U;  // With a mask of 0, Debian's Embree hits nothing.
            packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
            packet.hit.primID[lane] = no_triangle;
        }
#if RTC_VERSION_MAJOR >= 4
        if (query == Query::any_hit) rtcOccluded8(lanes_in_use.data(), scene, &packet.ray, nullptr);
        if (query == Query::first_hit) rtcIntersect8(lanes_in_use.data(), scene, &packet, nullptr);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        if (query == Query::any_hit) rtcOccluded8(lanes_in_use.data(), scene, &context, &packet.ray);
        if (query == Query::first_hit) rtcIntersect8(lanes_in_use.data(), scene, &context, &packet);
#endif
        for (std::size_t lane = 0; lane < count; ++lane) take(first + lane, packet, lane);
    }
}

}  // namespace

struct RayScene::Embree {
    RTCScene scene = rtcNewScene(shared_device());
    RTCGeometry geometry = rtcNewGeometry(shared_device(), RTC_GEOMETRY_TYPE_TRIANGLE);

    ~Embree() {
        rtcReleaseGeometry(geometry);
        rtcReleaseScene(scene);
    }
};

RayScene::RayScene(std::span<const Vec3> points_m, std::span<const Triangle> triangles)
    : embree_(std::make_unique<Embree>()) {
    rtcSetSceneFlags(embree_->scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(embree_->scene, RTC_BUILD_QUALITY_LOW);
    rtcSetGeometryBuildQuality(embree_->geometry, RTC_BUILD_QUALITY_LOW);
    void* points = rtcSetNewGeometryBuffer(embree_->geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                           sizeof(Vec3), points_m.size());
    void* indices = rtcSetNewGeometryBuffer(embree_->geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                            sizeof(Triangle), triangles.size());
    require_no_error();
    std::copy(points_m.begin(), points_m.end(), static_cast<Vec3*>(points));
    if (!triangles.empty()) std::memcpy(indices, triangles.data(), triangles.size_bytes());
    rtcAttachGeometry(embree_->scene, embree_->geometry);
    rtcCommitGeometry(embree_->geometry);
    rtcCommitScene(embree_->scene);
    require_no_error();
}

RayScene::~RayScene() = default;

std::vector<bool> RayScene::escapes(std::span<const Ray> rays) const {
    std::vector<bool> clear(rays.size());
    trace(embree_->scene, rays, Query::any_hit,
          [&](std::size_t i, const RTCRayHit8& packet, std::size_t lane) { clear[i] = packet.ray.tfar[lane] > 0; });
    return clear;
}

std::vector<std::uint32_t> RayScene::first_hits(std::span<const Ray> rays) const {
    std::vector<std::uint32_t> hits(rays.size());
    trace(embree_->scene, rays, Query::first_hit,
          [&](std::size_t i, const RTCRayHit8& packet, std::size_t lane) { hits[i] = packet.hit.primID[lane]; });
    return hits;
}

}  // namespace fitgate
