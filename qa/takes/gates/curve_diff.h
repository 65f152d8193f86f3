#pragma once

#include "gates/gate.h"
#include "qa/model/clip.h"
#include "qa/model/finding.h"

namespace fitgate {

extern const GateInfo curve_diff_gate;

/// Compares a clip with its known-good twin, frame by frame and by bone name. There is one finding for each bone that
/// differs. The result is not yet judged, and has no subject.
CaseResult measure_curve_diff(const Skeleton& known_skeleton, const Clip& known, const Skeleton& skeleton,
                              const Clip& clip, const Limits& limits);

}  // namespace fitgate
