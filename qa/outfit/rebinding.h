#pragma once

#include "qa/model/asset.h"

namespace fitgate {

/// Moves those of the character's parts that came from `garment` off that file's skeleton and onto the character's.
/// Each keeps its own inverse bind matrices, and bones that only the garment has are grafted on. Throws `InputError`
/// for another rig.
void rebind_parts(Character& character, const Asset& garment, const std::string& body_file,
                  std::vector<std::string>& notes);

/// Whether a joint carries any of the part.
bool follows_a_joint(const Skeleton& skeleton, const Part& part);

}  // namespace fitgate
