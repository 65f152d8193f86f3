#pragma once

#include "gates/gate.h"
#include "qa/model/finding.h"
#include "qa/motion/humanoid/source_motion.h"

namespace fitgate {

extern const GateInfo motion_gate;

/// Whether a retargeted clip moves as its source does, and as a body can. They must have as many frames.
/// Limbs are judged in `unedited`, if given, since locking the feet bends the legs on purpose. The result is not yet
/// judged, and has no subject.
CaseResult measure_motion(const SourceMotion& source, const Skeleton& target, const BakedClip& clip,
                          const Limits& limits, const BakedClip* unedited = nullptr);

/// The warning for a take whose first frame was dropped before it was measured.
Finding dropped_calibration_frame();

}  // namespace fitgate
