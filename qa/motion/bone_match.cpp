#include "qa/motion/bone_match.h"

#include <cmath>

namespace fitgate {
namespace {

/// Whether the two rigs describe the way from a joint to its child in the same local axes. A different pose
/// leaves that direction alone; another exporter's bone axes do not.
bool share_bone_axes(const Skeleton& file, const Skeleton& body, std::span<const BoneIndex> body_bones) {
    constexpr float cos_45_deg = 0.707F;
    int votes = 0;
    for (BoneIndex bone = 0; bone < file.size(); ++bone) {
        const BoneIndex parent = file[bone].parent;
        const BoneIndex twin = body_bones[bone];
        if (twin == no_bone || parent == no_bone || !file[parent].is_joint) continue;
        if (body_bones[parent] != body[twin].parent) continue;
        const Vec3& in_file = file[bone].rest.translation;
        const Vec3& in_body = body[twin].rest.translation;
        if (in_file.isZero() || in_body.isZero()) continue;
        votes += in_file.normalized().dot(in_body.normalized()) > cos_45_deg ? 1 : -1;
    }
    return votes >= 0;
}

}  // namespace

BoneMatch match_bones(const Skeleton& file, const Skeleton& body) {
    BoneMatch match;
    for (const Bone& bone : file.bones) {
        const BoneIndex twin = find_bone(body, bone.name);
        // Two files may each have a node called "Armature" or "Cube" that have nothing to do with each other.
        const bool is_same = twin != no_bone && (bone.is_joint || body[twin].is_joint);
        match.body_bones.push_back(is_same ? twin : no_bone);
    }

    const std::vector<Affine> file_world = rest_world_transforms(file);
    const std::vector<Affine> body_world = rest_world_transforms(body);
    const bool same_axes = share_bone_axes(file, body, match.body_bones);
    match.to_body_bone.assign(file.bones.size(), Affine::Identity());
    for (BoneIndex bone = 0; bone < file.size(); ++bone) {
        const BoneIndex twin = match.body_bones[bone];
        if (twin == no_bone) continue;
        const float unit_ratio = mean_scale(file_world[bone]) / mean_scale(body_world[twin]);
        if (!std::isnormal(unit_ratio)) continue;
        constexpr float same_unit_within = 1e-3F;
        if (!same_axes) {
            match.to_body_bone[bone].linear() = body_world[twin].linear().inverse() * file_world[bone].linear();
        } else if (std::abs(unit_ratio - 1) > same_unit_within) {
            match.to_body_bone[bone].scale(unit_ratio);
        }
    }
    return match;
}

}  // namespace fitgate
