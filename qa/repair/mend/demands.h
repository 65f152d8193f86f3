#pragma once

#include "qa/repair/mend/cloth.h"
#include "qa/repair/mend/least_push.h"
#include "qa/repair/mend/pose_set.h"

namespace fitgate::repair {

/// Reads demands off a character whose cloth has been moved by `moves_mm` so far.
struct DemandFinder {
    const Fitting& fitting;
    const Cloth& cloth;
    const PointValues& moves_mm;
    float clearance_m;

    /// The garments that `is_misfit` marks clear the skin, and the others come no nearer to it than that, or than they
    /// are. A garment that was made over another stays over it.
    std::vector<Demand> at_rest(const std::vector<bool>& is_misfit) const;

    /// Each triangle of a wall clears what shows through it, in the pose where that is worst.
    std::vector<Demand> from_patches(const PoseSet& poses, Exposure& exposure) const;
};

}  // namespace fitgate::repair
