#include "qa/geometry/shape_scene.h"

#include <algorithm>

namespace fitgate {
namespace {

constexpr float endless_m = RayHit().distance_m;

/// Negative if the ray misses. Unlike `hit_line` it has no slack, so what it meets is inside the triangle's box and
/// no answer depends on the order of the search. Two neighbours get opposite volumes on their shared edge.
EIGEN_ALWAYS_INLINE float distance_to(const Shape& shape, std::uint32_t triangle, const Lanes& origin,
                                      const Lanes& direction) {
    const LaneCorners corners = shape.lane_corners(triangle);
    const Lanes a = corners[0] - origin;
    const Lanes b = corners[1] - origin;
    const Lanes c = corners[2] - origin;
    const Lanes volumes = sums_of(cross_lanes(b - a, a + b) * direction, cross_lanes(c - b, b + c) * direction,
                                  cross_lanes(a - c, c + a) * direction);
    if (lanes_at_most(volumes, Lanes::Zero()) != all_lanes && lanes_at_most(Lanes::Zero(), volumes) != all_lanes)
        return -1;
    const Lanes normal = cross_lanes(b - a, c - a);
    const Lanes along_normal = sums_of(normal * a, normal * direction, normal);
    return along_normal[0] / along_normal[1];
}

}  // namespace

void ShapeScene::clear() {
    members_.clear();
    bounds_.clear();
}

void ShapeScene::add(const Shape& shape, std::uint32_t first_number) {
    if (shape.triangles.empty()) return;
    const auto slot = static_cast<int>(members_.size() % 4);
    if (slot == 0) {
        bounds_.emplace_back().low.fill(Lanes::Constant(endless_m));
        bounds_.back().high.fill(Lanes::Constant(-endless_m));
    }
    members_.push_back({shape, first_number});
    const Box box = shape.tree->bounds();
    for (int axis = 0; axis < 3; ++axis) {
        bounds_.back().low[axis][slot] = box.min()[axis];
        bounds_.back().high[axis][slot] = box.max()[axis];
    }
}

template <class Reach, class Visit>
void ShapeScene::trace(std::span<const Ray> all_rays, Reach reach_of, Visit visit) const {
    for (std::size_t first = 0; first < all_rays.size(); first += TreeWave::best_size) {
        const std::span<const Ray> rays =
            all_rays.subspan(first, std::min(TreeWave::best_size, all_rays.size() - first));
        std::array<float, TreeWave::best_size> reaches_m;
        lines_.clear();
        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            lines_.emplace_back(rays[ray].origin_m, rays[ray].direction);
            reaches_m[ray] = reach_of(first + ray);
        }
        for (std::size_t group = 0; group < bounds_.size(); ++group) {
            std::array<std::uint64_t, 4> entering{};
            for (std::size_t ray = 0; ray < rays.size(); ++ray) {
                Lanes enter = Lanes::Zero();
                const std::uint64_t slots =
                    lines_[ray].pierced_slots(bounds_[group], enter, Lanes::Constant(reaches_m[ray]));
                for (std::size_t slot = 0; slot < 4; ++slot) entering[slot] |= (slots >> slot & 1U) << ray;
            }
            for (std::size_t slot = 0; slot < 4; ++slot) {
                if (entering[slot] == 0) continue;
                const auto& [shape, first_number] = members_[4 * group + slot];
                for (std::uint64_t left = entering[slot]; left != 0; left &= left - 1)
                    wave_.add(std::countr_zero(left));
                for (const auto [ray, triangle] : wave_.along_rays(*shape.tree, lines_, reaches_m)) {
                    const float distance_m =
                        distance_to(shape, triangle, load_lanes(rays[ray].origin_m), load_lanes(rays[ray].direction));
                    if (!(distance_m > 0 && distance_m <= reaches_m[ray])) continue;
                    visit(first + ray, first_number + triangle, distance_m);
                    reaches_m[ray] = reach_of(first + ray);
                }
            }
        }
    }
}

FITGATE_HOT_LOOP void ShapeScene::block(std::span<const Ray> rays, std::vector<bool>& clear) const {
    trace(
        rays, [&](std::size_t ray) { return clear[ray] ? endless_m : -1; },
        [&](std::size_t ray, std::uint32_t, float) { clear[ray] = false; });
}

FITGATE_HOT_LOOP void ShapeScene::shorten(std::span<const Ray> rays, std::span<RayHit> hits) const {
    trace(
        rays, [&](std::size_t ray) { return hits[ray].distance_m; },
        [&](std::size_t ray, std::uint32_t triangle, float distance_m) {
            if (distance_m < hits[ray].distance_m || triangle < hits[ray].triangle) hits[ray] = {triangle, distance_m};
        });
}

std::vector<bool> ShapeScene::escapes(std::span<const Ray> rays) const {
    std::vector<bool> clear(rays.size(), true);
    block(rays, clear);
    return clear;
}

std::vector<RayHit> ShapeScene::nearest_hits(std::span<const Ray> rays) const {
    std::vector<RayHit> hits(rays.size());
    shorten(rays, hits);
    return hits;
}

std::vector<std::uint32_t> ShapeScene::first_hits(std::span<const Ray> rays) const {
    return triangles_of(nearest_hits(rays));
}

std::vector<std::uint32_t> triangles_of(std::span<const RayHit> hits) {
    std::vector<std::uint32_t> triangles(hits.size());
    std::transform(hits.begin(), hits.end(), triangles.begin(), [](const RayHit& hit) { return hit.triangle; });
    return triangles;
}

}  // namespace fitgate
