#pragma once

#include "qa/model/character.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

/// The world transform of each bone in the pose in which the skin was bound. An FBX's nodes often rest in another
/// pose, such as whatever frame was showing at export. Without a skin, it is the rest pose.
std::vector<Affine> bind_pose(const Character& character);

/// The turn from a file's world to the character's: Y up, facing +Z, left at +X. Axes that are nearly the file's are
/// taken to be the file's, since a spine leans.
Quat upright_turn(std::span<const Affine> bind, const BoneMapping& mapping);

}  // namespace fitgate
