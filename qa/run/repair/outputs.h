#pragma once

#include "qa/run/check.h"
#include "qa/tailor/repair/rehearsal.h"

namespace fitgate {

/// `<stem>.glb` for each file or folder, under its folder's name where stems collide. No two differ only by case.
std::vector<Path> glb_names(std::span<const std::string> inputs);

/// Throws `InputError` if writing any of `outputs` would replace one of `inputs`, through a link or not.
/// An input may be `FILE#NAME`.
void refuse_to_overwrite(std::span<const Path> outputs, std::span<const std::string> inputs);

/// Every frame of the playlist's clips. The skeleton and the playlist must outlive it.
repair::Rehearsal rehearse(const Skeleton& skeleton, std::span<const Playback> playlist);

}  // namespace fitgate
