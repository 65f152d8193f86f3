#pragma once

#include <optional>

#include "qa/model/character.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

/// How the bones that a file's own weights name correspond to the rig's.
struct AuthoredRig {
    std::string family;
    bool is_guessed = false;  ///< No family fits, so the map was drafted from the rig's shape and names.
    BoneMapping mapping;
    /// For each bone of the file, the rig's bone that takes its weight: its own twin, else the first above it.
    std::vector<BoneIndex> heirs;
    std::vector<std::string> merged_bones;  ///< Those that carry weight and have no twin.
};

/// Nothing if the file has no weights, or none that can be mapped; `problem` then says which.
std::optional<AuthoredRig> map_authored_rig(const Character& file, const Skeleton& rig,
                                            std::span<const RigFamily> families, std::string& problem);

}  // namespace fitgate
