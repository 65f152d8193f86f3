#pragma once

#include "qa/io/files.h"
#include "qa/model/skeleton.h"

namespace fitgate {

/// Without the nodes that are no joint and carry none.
Skeleton joints_and_carriers(const Skeleton& all);

/// The joints of a file and the nodes that carry them, or the canonical rig for an empty path.
/// Throws `InputError` if it lacks a bone that retargeting needs.
Skeleton load_target_rig(const Path& path);

/// How two rigs differ in names, parents or rest transforms (beyond 1e-5), one line each.
std::vector<std::string> rig_drift(const Skeleton& pinned, const Skeleton& game);

/// What to tell the user of a drift, with the command that accepts it. `target` may be empty.
std::string drift_message(std::span<const std::string> drift, const Path& target, const Path& game_rig);

}  // namespace fitgate
