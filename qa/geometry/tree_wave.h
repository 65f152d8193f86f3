#pragma once

#include "qa/geometry/box_tree.h"

namespace fitgate {

/// A query, by its number, and a triangle that it may meet.
struct Candidate {
    std::uint32_t query;
    std::uint32_t triangle;
};

/// Takes many queries down a `BoxTree` together, a level at a time. Alone, a query spends most of its time on
/// branches that the CPU guesses wrong; a wave has none that depend on a box.
class TreeWave {
public:
    /// About this many queries keep a wave in the fastest cache.
    static constexpr std::size_t best_size = 64;

    /// Joins the next search.
    EIGEN_ALWAYS_INLINE void add(std::uint32_t query) {
        if (open_count_ == open_.size()) open_.resize(2 * open_count_ + best_size);
        open_[open_count_++] = {query, 0};
    }

    // These return, in no order, each added query with each triangle whose box it meets. That lasts until the next.
    std::span<const Candidate> in_boxes(const BoxTree& tree, std::span<const Box> boxes);
    std::span<const Candidate> along_rays(const BoxTree& tree, std::span<const BoxRay> rays,
                                          std::span<const float> reaches);

private:
    struct Step {
        std::uint32_t query;
        std::int32_t child;
    };

    template <class Slots>
    std::span<const Candidate> descend(const BoxTree& tree, Slots slots_of);

    std::vector<Step> open_;
    std::size_t open_count_ = 0;
    std::vector<Step> met_;
    std::vector<Candidate> found_;
};

}  // namespace fitgate
