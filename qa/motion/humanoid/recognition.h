#pragma once

#include "qa/model/character.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

struct RecognisedRig {
    RigFamily family;  ///< In the rig's own bone names.
    bool is_guessed = false;
    std::string problem;  ///< Why it is not taken for a humanoid; empty if it is.
};

/// Tries a studio's families, the file's VRM map, the shipped families, the generic ones and then the rig's shape.
RecognisedRig recognise_rig(const Character& character, std::span<const RigFamily> families);

/// The family in this rig's spelling: a generic one's names may follow a prefix, and differ in case and punctuation.
RigFamily spelt_as_in(const Skeleton& skeleton, RigFamily family);

/// A copy to correct and keep, with only the bones that the rig has. It fits just such rigs, ahead of other families.
RigFamily pinned_copy(RigFamily family, const Skeleton& skeleton, const std::string& name);

}  // namespace fitgate
