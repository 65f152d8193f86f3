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

    /// Returns, in no order, each box's number with each triangle whose box it overlaps. That lasts until the next
    /// call.
    std::span<const Candidate> in_boxes(const BoxTree& tree, std::span<const Box> boxes);

private:
    struct Step {
        std::uint32_t query;
        std::int32_t child;
    };

    std::vector<Step> open_;
    std::vector<Step> met_;
    std::vector<Candidate> found_;
};

}  // namespace fitgate
