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

template <class Visit>
void ShapeScene::trace(const Ray& ray, float reach_m, const Member* likeliest, Visit visit) const {
    const BoxRay line(ray.origin_m, ray.direction);
    const Lanes origin = load_lanes(ray.origin_m);
    const Lanes direction = load_lanes(ray.direction);

    const auto search = [&](const Member& member) {
        member.shape.tree->along_ray(line, reach_m, [&](std::uint32_t triangle) {
            const float distance_m = distance_to(member.shape, triangle, origin, direction);
            if (distance_m > 0 && distance_m <= reach_m) reach_m = visit(member, triangle, distance_m);
            return reach_m;
        });
    };
    if (likeliest != nullptr) search(*likeliest);
    for (std::size_t group = 0; group < bounds_.size() && reach_m >= 0; ++group) {
        Lanes enter = Lanes::Zero();
        for (unsigned slots = line.pierced_slots(bounds_[group], enter, Lanes::Constant(reach_m));
             slots != 0 && reach_m >= 0; slots &= slots - 1) {
            const Member& member = members_[4 * group + std::countr_zero(slots)];
            if (&member != likeliest) search(member);
        }
    }
}

FITGATE_HOT_LOOP void ShapeScene::block(std::span<const Ray> rays, std::vector<bool>& clear,
                                        std::span<Witness> witnesses) const {
    Witness last;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (!clear[i]) continue;
        const auto stops_it = [&](const Witness& witness) {
            return witness.shape < members_.size() &&
                   witness.triangle < members_[witness.shape].shape.triangles.size() &&
                   distance_to(members_[witness.shape].shape, witness.triangle, load_lanes(rays[i].origin_m),
                               load_lanes(rays[i].direction)) > 0;
        };
        if (!witnesses.empty() && stops_it(witnesses[i])) {
            last = witnesses[i];
            clear[i] = false;
            continue;
        }
        // What stopped one ray often stops the next.
        bool is_blocked = stops_it(last);
        if (!is_blocked) {
            trace(rays[i], endless_m, last.triangle == no_triangle ? nullptr : &members_[last.shape],
                  [&](const Member& member, std::uint32_t triangle, float) {
                      last = {static_cast<std::uint32_t>(&member - members_.data()), triangle};
                      is_blocked = true;
                      return -1.0F;
                  });
        }
        clear[i] = !is_blocked;
        if (is_blocked && !witnesses.empty()) witnesses[i] = last;
    }
}

FITGATE_HOT_LOOP void ShapeScene::shorten(std::span<const Ray> rays, std::span<RayHit> hits) const {
    const Member* last = nullptr;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        RayHit& hit = hits[i];
        trace(rays[i], hit.distance_m, last, [&](const Member& member, std::uint32_t triangle, float distance_m) {
            if (distance_m < hit.distance_m || member.first_number + triangle < hit.triangle)
                hit = {member.first_number + triangle, distance_m};
            last = &member;
            return distance_m;
        });
    }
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
