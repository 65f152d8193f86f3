#pragma once

#include "qa/geometry/shape.h"
#include "qa/motion/humanoid/joint_places.h"

namespace fitgate {

// The figure is upright, faces +Z, is centred on X = 0 and has its tree. The rig has canonical limbs.

/// Whether the rig's limbs already run inside the figure's, out to their ends.
bool rig_lies_in(const Skeleton& rig, const Soup& figure);

/// Finds the rig's joints in a figure that stands in a T-pose or an A-pose. Nothing if it has no two arms that stand
/// clear of its trunk.
std::optional<JointPlaces> find_joints(const Skeleton& rig, const Soup& figure);

}  // namespace fitgate
