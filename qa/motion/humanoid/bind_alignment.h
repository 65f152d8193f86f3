#pragma once

#include "qa/motion/humanoid/source_motion.h"

namespace fitgate {

/// For each bone of the target, the world turn that takes it from its rest into the take's bind pose.
///
/// Arms, hands, fingers and legs are turned to lie as the take's do, which is what absorbs an A-pose. The torso, the
/// head, the clavicles and the feet's pitch are not: where a rig puts those joints inside a standing body is its
/// maker's habit, and copying it would bend the body.
std::vector<Quat> align_to_bind(const SourceMotion& source, const Skeleton& target);

/// The least turn that takes one direction to another; none if either has no length.
Quat swing_between(const Vec3& from, const Vec3& to);

}  // namespace fitgate
