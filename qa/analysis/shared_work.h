#pragma once

#include <map>

#include "qa/analysis/patch.h"
#include "qa/geometry/shape_scene.h"
#include "qa/raster/key_buffer.h"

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
};

/// What siblings, such as the expressions of one body, work out once for a pose. All of it comes from the parts that
/// are the same in every one of them, and from nothing else.
struct SharedWork {
    void forget();

    std::vector<bool> is_shared;    ///< Per part.
    Frame* eldest = nullptr;        ///< It poses those parts.
    std::vector<bool> looks_alike;  ///< Per part: it draws the same in all, though it may cover other things.

    RememberedRays rays;
    bool rays_fit = false;
    std::map<std::pair<PartIndex, PartIndex>, std::vector<Cell>> outside_cells;
    /// By whether the claim is of culled skin, then the direction, the pixel and the nudge.
    std::map<std::pair<bool, std::array<float, 5>>, std::array<KeyBuffer::Runs, 2>> keyed_runs;
};

/// A sibling's own shapes, and the shared ones if there are any.
class SiblingBlockers final : public Blockers {
public:
    std::vector<bool> escapes(std::span<const Ray> rays) const override;
    std::vector<std::uint32_t> first_hits(std::span<const Ray> rays) const override;

    ShapeScene own;
    RememberedRays* shared = nullptr;
};

}  // namespace fitgate
