#pragma once

#include "qa/repair/mend/cloth.h"
#include "qa/repair/mend/least_push.h"
#include "qa/repair/mend/trimmed.h"

namespace fitgate::repair {

/// Inner and outer parts of the whole outfit.
using PartPairs = std::set<std::pair<PartIndex, PartIndex>>;

/// Reads demands off a character whose cloth has been moved by `moves_mm` so far.
struct DemandFinder {
    const Trimmed& outfit;
    const Cloth& cloth;
    const PointValues& moves_mm;
    float clearance_m;
    bool is_gentle = true;  ///< Garments that cross deeply, or lie both ways round, are left as they are.

    /// The garments that `is_misfit` marks clear the skin, and the others come no nearer to it than that, or than they
    /// are. A garment that was made over another stays over it. Nothing is asked over what a garment's own mask hides.
    std::vector<Demand> at_rest(const std::vector<bool>& is_misfit, std::span<const GarmentMask> masks) const;

    /// Each triangle of a wall clears what shows through it, in the pose where that is worst.
    std::vector<Demand> from_patches(const PoseSet& poses, const std::function<bool(const Patch&)>& is_wanted,
                                     Exposure& exposure) const;
};

/// Whether a patch is a fault, or likely to be one in a pose nearby.
bool should_be_cleared(const Patch& patch);

/// Its `by_part_m2` are by the parts of the whole outfit.
Exposure measure_exposure(const Trimmed& outfit, std::size_t whole_parts, const PoseSet& poses,
                          const PartPairs& left_alone);

}  // namespace fitgate::repair
