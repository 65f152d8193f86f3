#pragma once

#include "qa/analysis/rest/fitting.h"
#include "qa/model/clip.h"

namespace fitgate {

/// Moments between a clip's frames that are worth a look.
struct Betweens {
    std::vector<float> times_s;  ///< Sorted.
    /// The most that one joint or morph moves a surface against the cloth over it between two looks.
    float unseen_motion_m = 0;
};

/// Splits, again and again, the stretch of time in which cloth and what it covers can move most against each other.
/// It stops at a millimetre, or before the looks are three times the frames.
Betweens choose_betweens(const Fitting& fitting, const Clip& clip, std::span<const float> frame_times_s);

}  // namespace fitgate
