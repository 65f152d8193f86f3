#pragma once

#include "gates/gate.h"
#include "qa/model/finding.h"
#include "qa/takes/clips/seam.h"

namespace fitgate {

extern const GateInfo loop_seam_gate;

/// A crossing, and each of its gaps as a share of what the gate allows it. Over 1 fails.
struct WeighedCrossing {
    SeamCrossing crossing;
    std::string bone;
    float pose_share = 0;
    float velocity_share = 0;
};

struct SeamReading {
    CaseResult result;  ///< Not yet judged, and without its subject.
    bool has_closing_frame = true;
    float step_s = 0;
    std::vector<WeighedCrossing> worst;  ///< A few, worst first.
};

/// Whether a clip that is meant to loop runs from its end into its start as smoothly as it runs elsewhere.
SeamReading measure_loop_seam(const Skeleton& skeleton, const Clip& clip, const Limits& limits);

}  // namespace fitgate
