#pragma once

#include <functional>
#include <span>

#include "qa/io/detail/fbx_curve.h"

namespace fitgate {

struct FbxWindow {
    double start_s = 0;
    double stop_s = 0;
};

/// The times within a take's window at which to sample some curves, so that straight lines between the samples follow
/// them: their keys, every frame between keys that are not baked, a moment beside each step, and up to seven more
/// within a frame for as long as `strays(from_s, to_s)` says that a line will not do. Returns whether there are any
/// besides keys and frames.
bool choose_sample_times(std::span<const FbxCurve* const> curves, const FbxWindow& window, const FbxClock& clock,
                         const std::function<bool(double, double)>& strays, std::vector<double>& times_s);

}  // namespace fitgate
