#pragma once

#include "qa/model/character.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

/// Where a bone is and how it is turned, in world space.
struct Placement {
    Vec3 position_m = Vec3::Zero();
    Quat rotation = Quat::Identity();
};

/// A take stood in the target's world: upright, facing +Z in its bind pose, with legs as long as the target's and
/// ankles as high. Everything is listed by the target's bones; an unmapped bone's entry means nothing.
struct SourceMotion {
    std::string name;
    float step_s = 0;
    std::vector<bool> is_mapped;
    std::vector<Placement> bind;
    std::vector<std::vector<Placement>> frames;
    bool has_bind_pose = true;  ///< False where a lopsided frame of motion stands in for one.
    float scale = 1;            ///< By which the take was enlarged.
    /// Pairs of the target's bones, parent first, whose sources hang the other way round.
    std::vector<std::array<BoneIndex, 2>> inverted_pairs;
};

/// `mapping` must have no problem. Throws `InputError` for a rig whose legs or spine have no length.
SourceMotion stand_in_target_world(const Character& source, const Clip& clip, const BoneMapping& mapping,
                                   const Skeleton& target, int skipped_frames = 0);

/// Whether the first frame has the arms as in the bind pose, and the second jumps away from it. Capture tools put
/// such a frame before the performance.
bool starts_with_calibration_pose(const SourceMotion& source, const Skeleton& target);

/// How far the bind pose's upper arms hang below level: near 0 in a T-pose.
float arm_drop_deg(const Character& source, const BoneMapping& mapping, const Skeleton& target);

/// The first mapped bone above this one, or `no_bone`.
BoneIndex mapped_parent(const SourceMotion& source, const Skeleton& target, BoneIndex bone);

std::vector<Placement> rest_placements(const Skeleton& skeleton);

/// The point halfway between the left and right bones of a name, such as "thigh".
Vec3 midpoint_of_pair(const Skeleton& target, std::span<const Placement> placements, const std::string& name);

}  // namespace fitgate
