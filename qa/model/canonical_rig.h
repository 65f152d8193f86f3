#pragma once

#include "qa/model/skeleton.h"

namespace fitgate {

/// The 65-bone rig in its T-pose: metres, Y up, facing +Z, the character's left at +X.
/// Names, hierarchy and rest transforms are those of Quaternius' Universal Base Characters (CC0).
const Skeleton& canonical_skeleton();

}  // namespace fitgate
