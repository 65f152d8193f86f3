#pragma once

#include "qa/model/clip.h"
#include "qa/motion/humanoid/source_motion.h"
#include "qa/motion/humanoid/stand_in.h"

namespace fitgate {

// Whether a clip's tracks mean the same on the body's rig as on their own.

/// A quick test that needs no map: nearly all keyed joints have twins that hang and rest as they do.
bool rests_alike(const Clip& clip, const Skeleton& source, const Skeleton& body);

/// The mapped bones have the same names, parents and axes, though the two may be bound in different poses.
/// `mapping` and `motion` are of the source on `body.rig()`.
bool has_same_axes(const Clip& clip, const Skeleton& source, const BoneMapping& mapping, const SourceMotion& motion,
                   const StandIn& body);

}  // namespace fitgate
