#pragma once

#include <map>

#include "qa/model/clip.h"
#include "qa/model/mesh.h"

namespace fitgate {

/// Weights by morph channel or name. A morph that is not listed stays at its rest weight.
using MorphWeights = std::map<std::string, float, std::less<>>;

/// The channel must not be empty. Before the first key and after the last, the value holds.
float sample(const Channel<float>& channel, float time_s);
Vec3 sample(const Channel<Vec3>& channel, float time_s);
Quat sample(const Channel<Quat>& channel, float time_s);

/// With the skeleton's constraints applied.
Pose sample_pose(const Skeleton& skeleton, const Clip& clip, float time_s);
bool moves(const MorphTrack& track, const MorphTarget& morph);
MorphWeights sample_morphs(const Clip& clip, float time_s);

/// Stands for "the clip's own keys" where a frame rate is asked for.
inline constexpr float fps_of_keys = 0;

/// More than nine hours at 30 frames a second.
inline constexpr std::size_t most_frames_per_clip = 1'000'000;

/// The time of each frame, from the clip's first key to its last, both included.
/// Throws `InputError` past `most_frames_per_clip`.
std::vector<float> frame_times(const Clip& clip, float fps);

}  // namespace fitgate
