#pragma once

#include "qa/model/skeleton.h"

/// Bones of `canonical_skeleton()` by number. Those of the limbs are the left ones; a finger's joints follow its first.
namespace fitgate::bone {

inline constexpr BoneIndex pelvis = 1, spine_01 = 2, spine_02 = 3, spine_03 = 4, neck = 5, head = 6;
inline constexpr BoneIndex clavicle = 7, upperarm = 8, lowerarm = 9, hand = 10;
inline constexpr BoneIndex index = 11, middle = 15, pinky = 19, ring = 23, thumb = 27, thumb_tip = 30;
inline constexpr BoneIndex thigh = 55, calf = 56, foot = 57, ball = 58, toe_tip = 59;

/// The same bone on the other side.
constexpr BoneIndex opposite(BoneIndex bone) {
    constexpr BoneIndex per_arm = thumb_tip - clavicle + 1;
    constexpr BoneIndex per_leg = toe_tip - thigh + 1;
    if (bone < clavicle) return bone;
    if (bone < thigh) return bone <= thumb_tip ? bone + per_arm : bone - per_arm;
    return bone <= toe_tip ? bone + per_leg : bone - per_leg;
}

}  // namespace fitgate::bone
