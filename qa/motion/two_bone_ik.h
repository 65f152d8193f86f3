#pragma once

#include "qa/model/skeleton.h"

namespace fitgate {

/// A shoulder, an elbow and a wrist, or their like. Other bones may lie between them.
struct IkChain {
    BoneIndex upper = no_bone;
    BoneIndex lower = no_bone;
    BoneIndex end = no_bone;
};

/// Turns a bone about its own joint, by a turn that is given in world space.
void turn_in_world(const Skeleton& skeleton, Pose& pose, BoneIndex bone, const Quat& turn);

/// Turns the upper and lower bone so that the end is at the target, or as near as the limb reaches. The middle joint
/// points toward `pole`, a direction, and bends only about `hinge`, an axis in the upper bone's space.
void reach(const Skeleton& skeleton, Pose& pose, const IkChain& limb, const Vec3& hinge, const Vec3& target_m,
           const Vec3& pole);

}  // namespace fitgate
