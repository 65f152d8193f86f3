#pragma once

#include "qa/model/asset.h"
#include "qa/motion/bone_match.h"

namespace fitgate {

/// Adds to the body's skeleton the garment's own bones, each under its parent, and its springs, colliders and
/// constraints. `match` then has them too. Throws `InputError` if its rig is not the body's at all.
void graft_bones(const Asset& garment, const std::string& body_file, BoneMatch& match, Skeleton& body,
                 std::vector<std::string>& notes);

}  // namespace fitgate
