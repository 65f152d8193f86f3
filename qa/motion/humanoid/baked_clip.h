#pragma once

#include "qa/model/clip.h"

namespace fitgate {

/// Half an hour at 60 frames a second. A baked clip holds every bone of every frame.
inline constexpr std::size_t most_frames_per_take = 108'000;
/// The limit on frames times nodes, which keeps a baked clip under about 1 GB.
inline constexpr std::size_t most_bone_frames_per_take = 20'000'000;

/// A clip as whole poses at even steps from time 0.
struct BakedClip {
    std::string name;
    float step_s = 1.0F / 30;
    std::vector<Pose> poses;

    int frames() const { return static_cast<int>(poses.size()); }
    float length_s() const { return step_s * static_cast<float>(frames() - 1); }
};

/// Samples the clip from its first key to its last, at the rate of its keys (60 a second if they keep to none).
/// Throws `InputError` past the limits above.
BakedClip bake_clip(const Skeleton& skeleton, const Clip& clip);

/// Linear keys for every joint's rotation, so that no pose leaks in from the clip played before, and for whatever
/// else leaves its rest value.
Clip to_keyed_clip(const Skeleton& skeleton, const BakedClip& baked);

/// The pose at a frame number that need not be whole.
Pose pose_at(const BakedClip& clip, float frame);

/// World positions, by frame and then by bone.
using JointPaths = std::vector<std::vector<Vec3>>;
JointPaths joint_paths(const Skeleton& skeleton, const BakedClip& clip);

/// The shortest turn from one rotation to another, as its axis times its angle in radians. q and -q give the same.
Vec3 turn_between(const Quat& from, const Quat& to);
Quat rotation_of_turn(const Vec3& turn);

float angle_between_deg(const Vec3& first, const Vec3& second);

/// Whether `bone` is `ancestor` or hangs from it.
bool descends_from(const Skeleton& skeleton, BoneIndex bone, BoneIndex ancestor);

}  // namespace fitgate
