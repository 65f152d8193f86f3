#pragma once

#include "qa/takes/clips/cycles.h"
#include "qa/takes/intake.h"

namespace fitgate {

/// What is done to a take on its way to the target.
struct TakeEdits {
    CalibrationFrame calibration = CalibrationFrame::keep;
    bool locks_feet = true;
    std::string range = {};  ///< `FIRST:LAST`, of which either may be left out; or empty.
    bool finds_cycle = false;
};

/// On the target's stand-in.
struct MovedTake : RetargetedTake {
    BakedClip unedited;   ///< Before its feet were locked and its seam closed.
    std::string account;  ///< What was done, in sentences.
};

/// The take must not be rejected. Throws `InputError` for a range that it does not have.
MovedTake move_take(const AdmittedTake& take, const Skeleton& target, const std::string& clip_name,
                    const TakeEdits& edits);

}  // namespace fitgate
