#pragma once

#include "qa/exam/check.h"
#include "qa/repair/mend/pose_set.h"

namespace fitgate {

/// `<stem>.glb` for each file or folder, under its folder's name where stems collide. No two differ only by case.
std::vector<Path> glb_names(std::span<const std::string> inputs);

/// Every frame of the playlist's clips. The skeleton and the playlist must outlive it.
repair::PoseSet poses_of(const Skeleton& skeleton, std::span<const Playback> playlist);

}  // namespace fitgate
