#pragma once

#include "qa/io/files.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

inline constexpr int rig_family_schema = 1;

/// Throws `InputError`, naming the key at fault. Every bone that the map fills must be one of `target`'s or of the
/// canonical rig's.
RigFamily read_rig_family(const Path& path, const Skeleton& target);

std::string encode_rig_family(const RigFamily& family);

/// The `.json` files of a folder, in order of name, or the one file that it is. Throws `InputError` if it is neither.
std::vector<Path> rig_family_files(const Path& folder);

/// The families that ship with fitgate, then those in `folders`. One of a later folder replaces one of its name.
std::vector<RigFamily> load_rig_families(std::span<const Path> folders, const Skeleton& target);

}  // namespace fitgate
