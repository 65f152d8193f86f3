#pragma once

#include "qa/geometry/shape.h"
#include "qa/motion/humanoid/joint_places.h"

namespace fitgate {

/// From the wrist to the furthest joint of the hand; 0 if it has none.
float finger_reach_m(const Skeleton& rig, BoneIndex hand);

/// Whether the finger bones of a hand run inside the figure's fingers, and not between or beside them.
bool fingers_lie_in(const Skeleton& rig, BoneIndex hand, const Soup& figure);

/// Places the rig's hand, whose wrist has its place, scaled and turned as a whole to lie in the figure's as well as it
/// can. Fingers are not moved one by one.
void place_fingers(const Skeleton& rig, BoneIndex hand, const Vec3& fingertips_m, const Soup& figure,
                   JointPlaces& places);

}  // namespace fitgate
