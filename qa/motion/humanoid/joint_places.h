#pragma once

#include <optional>

#include "qa/model/skeleton.h"

namespace fitgate {

/// For each bone of a rig, where it is in some figure, if that is known.
using JointPlaces = std::vector<std::optional<Vec3>>;

/// The rig with its joints at these places and its limbs turned to match. Bones keep their axes, so the rig's clips
/// play on it whether the figure stands in a T-pose or an A-pose. A joint without a place goes with its parent.
Skeleton rig_through(const Skeleton& rig, const JointPlaces& places);

/// Whether the rig has the canonical names for its hips, head and limbs.
bool has_canonical_limbs(const Skeleton& rig);

}  // namespace fitgate
