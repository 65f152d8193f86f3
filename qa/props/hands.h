#pragma once

#include <optional>

#include "qa/motion/two_bone_ik.h"

namespace fitgate {

enum class HandSide { left, right };

std::string_view to_string(HandSide side);

/// An arm, and where its closed hand holds a handle. Vectors are in the hand bone's space unless they say otherwise.
struct Hand {
    HandSide side = HandSide::right;
    IkChain arm;
    /// The rig's own socket in the hand, if it has one.
    BoneIndex slot = no_bone;
    /// Its origin is the middle of the fist, and Y runs through the fist and out at the thumb.
    Affine fist = Affine::Identity();
    Vec3 along;          ///< From the wrist to the knuckles.
    Vec3 hinge;          ///< The elbow's, in the upper arm's space.
    float length_m = 0;  ///< From the wrist to the middle of the fist.
};

/// Found by bone names, in any of the usual spellings. The rig must face +Z at rest.
std::optional<Hand> find_hand(const Skeleton& skeleton, HandSide side);

/// Puts the fist around a handle, whose `direction` is that of the thumb. The wrist stays as straight as it can.
void take_hold(const Skeleton& skeleton, Pose& pose, const Hand& hand, const Vec3& handle_m, const Vec3& direction);

void close_fingers(const Skeleton& skeleton, Pose& pose, const Hand& hand);

}  // namespace fitgate
