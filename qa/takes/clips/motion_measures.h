#pragma once

#include <cmath>

#include "qa/motion/humanoid/source_motion.h"

namespace fitgate {

// What the `motion` gate measures. `paths` are those of the retargeted clip on `target`.

struct WorstMoment {
    float value = 0;
    BoneIndex bone = 0;
    int frame = 0;

    /// Keeps the larger. A NaN wins, so that it cannot pass unseen.
    void raise(float other, BoneIndex other_bone, int other_frame) {
        if (other > value || std::isnan(other)) *this = {other, other_bone, other_frame};
    }
};

WorstMoment worst_limb_deg(const SourceMotion& source, const Skeleton& target, const JointPaths& paths);

/// Of the line through the hip joints or through the shoulders, whichever agrees better: stylised rigs slide either.
WorstMoment worst_facing_deg(const SourceMotion& source, const Skeleton& target, const JointPaths& paths);

/// Of the line from the pelvis to the head, in the frame in which it is most upright.
WorstMoment least_tilt_deg(const Skeleton& target, const JointPaths& paths);

/// Slide that the source does not have. An in-place walk drags its feet by design, so only the difference counts.
WorstMoment worst_foot_slide_mm(const SourceMotion& source, const Skeleton& target, const JointPaths& paths);

WorstMoment deepest_below_floor_mm(const Skeleton& target, const JointPaths& paths);

/// Among the hands, fingers and toes, or among the other bones. A fast move is no pop: the steps into and out of the
/// frame must undo each other, and dwarf both the steps around them and the bone's usual pace.
WorstMoment worst_pop_deg(const Skeleton& target, const BakedClip& clip, bool extremities);

/// The target's left bones whose source lies on the right of its twin's in the bind pose. Which side is right is
/// taken from the way the toes point, so a map that is mirrored throughout is caught too.
std::vector<BoneIndex> bones_on_wrong_side(const SourceMotion& source, const Skeleton& target);

}  // namespace fitgate
