#include "qa/analysis/shared_work.h"

#include <algorithm>

namespace fitgate {

void RememberedRays::clear() {
    scene.clear();
    batches_.clear();
}

FITGATE_HOT_LOOP RememberedRays::Batch& RememberedRays::batch_of(std::span<const Ray> rays) {
    // Siblings ask the same things in the same order.
    for (std::size_t tried = 0; tried < batches_.size(); ++tried) {
        if (expected_ >= batches_.size()) expected_ = 0;
        Batch& batch = batches_[expected_++];
        const auto is_same = [](const Ray& a, const Ray& b) {
            return a.origin_m == b.origin_m && a.direction == b.direction;
        };
        if (std::ranges::equal(batch.rays, rays, is_same)) return batch;
    }
    return batches_.emplace_back(Batch{{rays.begin(), rays.end()}, {}, {}});
}

const std::vector<bool>& RememberedRays::escapes(std::span<const Ray> rays) {
    Batch& batch = batch_of(rays);
    if (batch.escapes.empty()) batch.escapes = scene.escapes(rays);
    return batch.escapes;
}

const std::vector<RayHit>& RememberedRays::nearest_hits(std::span<const Ray> rays) {
    Batch& batch = batch_of(rays);
    if (batch.hits.empty()) batch.hits = scene.nearest_hits(rays);
    return batch.hits;
}

void SharedWork::forget() {
    rays.clear();
    rays_fit = false;
    outside_cells.clear();
    keyed_runs.clear();
}

std::vector<bool> SiblingBlockers::escapes(std::span<const Ray> rays) const {
    if (shared == nullptr) return own.escapes(rays);
    std::vector<bool> clear = shared->escapes(rays);
    own.block(rays, clear);
    return clear;
}

std::vector<std::uint32_t> SiblingBlockers::first_hits(std::span<const Ray> rays) const {
    if (shared == nullptr) return own.first_hits(rays);
    std::vector<RayHit> hits = shared->nearest_hits(rays);
    own.shorten(rays, hits);
    return triangles_of(hits);
}

}  // namespace fitgate
