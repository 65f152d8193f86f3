#pragma once

#include "qa/model/character.h"
#include "qa/motion/humanoid/bone_words.h"

namespace fitgate {

/// An unknown rig, laid out for guessing which bone is which.
struct RigSurvey {
    const Skeleton& skeleton;
    std::vector<BoneWords> names;
    /// False for mere nodes, IK controls and attachment points.
    std::vector<bool> is_body;
    std::vector<std::vector<BoneIndex>> children;  ///< Those that are part of the body.
    /// The bind pose, one unit tall: Y up from the lowest joint, X across from the middle. Which way is left is open.
    std::vector<Vec3> points;

    float distance(BoneIndex a, BoneIndex b) const { return (points[a] - points[b]).norm(); }
    BoneIndex common_ancestor(BoneIndex a, BoneIndex b) const;
    /// The bones after `top`, down to and including `bottom`.
    std::vector<BoneIndex> path(BoneIndex top, BoneIndex bottom) const;
    /// The bones below `top` that have no children.
    std::vector<BoneIndex> tips_below(BoneIndex top) const;
};

RigSurvey survey_rig(const Character& character);

/// The joints of each finger, in the order of `finger_names`; empty for one that the hand lacks.
std::array<std::vector<BoneIndex>, 5> find_fingers(const RigSurvey& rig, BoneIndex hand);

}  // namespace fitgate
