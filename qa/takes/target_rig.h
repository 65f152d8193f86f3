#pragma once

#include "qa/io/files.h"
#include "qa/model/skeleton.h"
#include "qa/motion/humanoid/stand_in.h"

namespace fitgate {

/// Without the nodes that are no joint and carry none.
Skeleton joints_and_carriers(const Skeleton& all);

/// The joints of a file and the nodes that carry them, or the canonical rig for an empty path. A rig without the
/// canonical names rests in its bind pose.
Skeleton load_target_rig(const Path& path);

/// Throws `InputError` if the rig, which is of that file, is no humanoid. Sets `how` to a few words on its map.
StandIn stand_in_for(Skeleton rig, const Path& path, std::span<const RigFamily> families, std::string& how);

/// How two rigs differ in names, parents or rest transforms (beyond 1e-5), one line each.
std::vector<std::string> rig_drift(const Skeleton& pinned, const Skeleton& game);

/// What to tell the user of a drift, with the command that accepts it. `target` may be empty.
std::string drift_message(std::span<const std::string> drift, const Path& target, const Path& game_rig);

}  // namespace fitgate
