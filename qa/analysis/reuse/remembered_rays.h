#pragma once

#include <map>

#include "qa/geometry/shape_scene.h"

namespace fitgate {

/// Rays against some shapes, remembered by their exact bits.
class RememberedRays {
public:
    void clear();

    const std::vector<bool>& escapes(std::span<const Ray> rays);
    const std::vector<RayHit>& nearest_hits(std::span<const Ray> rays);

    ShapeScene scene;

private:
    struct Batch {
        std::vector<Ray> rays;
        std::vector<bool> escapes;
        std::vector<RayHit> hits;
    };
    Batch& batch_of(std::span<const Ray> rays);

    std::vector<Batch> batches_;
    std::size_t expected_ = 0;
    /// These outlast a pose. Probes come in the same batches in each, so a batch is known by its size and by how many
    /// of that size came before.
    std::map<std::pair<std::size_t, int>, std::vector<ShapeScene::Witness>> witnesses_;
    std::map<std::size_t, int> batches_of_size_;
};

}  // namespace fitgate
