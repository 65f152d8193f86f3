#pragma once

#include "qa/model/character.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

/// Drafts the family of an unknown two-legged rig. Its shape and hierarchy decide; names settle doubts, and a rig
/// whose names say nothing still gets a map. Throws `InputError` if it has no two arms, two legs and a head.
RigFamily suggest_map(const Character& character, const std::string& family_name);

}  // namespace fitgate
