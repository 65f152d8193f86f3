#pragma once

#include "qa/motion/humanoid/source_motion.h"

namespace fitgate {

/// The take's motion on the target. Each mapped bone turns in world space as its source does from the bind pose, so
/// bone rolls, pre-rotations and extra bones in a chain make no difference. Only the root and the pelvis translate.
BakedClip retarget(const SourceMotion& source, const Skeleton& target);

struct RetargetedTake {
    SourceMotion source;
    BakedClip result;
    bool passed_through = false;
    bool dropped_first_frame = false;
};

enum class CalibrationFrame { keep, drop };

/// `mapping` must have no problem.
RetargetedTake retarget_take(const Character& source, const Clip& clip, const BoneMapping& mapping,
                             const Skeleton& target, CalibrationFrame calibration = CalibrationFrame::keep);

}  // namespace fitgate
