#include "qa/analysis/reuse/remembered_rays.h"

#include <algorithm>

namespace fitgate {

void RememberedRays::clear() {
    scene.clear();
    batches_.clear();
    batches_of_size_.clear();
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
    if (!batch.escapes.empty()) return batch.escapes;
    std::vector<ShapeScene::Witness>& witnesses = witnesses_[{rays.size(), batches_of_size_[rays.size()]++}];
    witnesses.resize(rays.size());
    batch.escapes.assign(rays.size(), true);
    scene.block(rays, batch.escapes, witnesses);
    return batch.escapes;
}

const std::vector<RayHit>& RememberedRays::nearest_hits(std::span<const Ray> rays) {
    Batch& batch = batch_of(rays);
    if (batch.hits.empty()) batch.hits = scene.nearest_hits(rays);
    return batch.hits;
}

}  // namespace fitgate
