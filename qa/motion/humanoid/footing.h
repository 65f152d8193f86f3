#pragma once

#include "qa/motion/humanoid/source_motion.h"

namespace fitgate {

// Both take the source's motion as retargeted onto `target`. Neither lifts a take that is meant to leave the floor.

/// Raises or lowers the hips, so that the lower foot is as high as the source's and no sole is in the floor. Limbs keep
/// their directions.
BakedClip stand_on_floor(const SourceMotion& source, const Skeleton& target, BakedClip clip);

/// Bends the legs so that each ankle follows the source's, a fixed way to its side, with no sole in the floor. The hips
/// sink where a leg would not reach. It goes frame by frame, so a loop stays a loop.
BakedClip lock_feet(const SourceMotion& source, const Skeleton& target, BakedClip clip);

/// A foot whose ankle is within this of its standing height is planted.
inline constexpr float foot_contact_m = 0.02F;

}  // namespace fitgate
