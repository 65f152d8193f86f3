#include "qa/model/skeleton.h"

#include "qa/model/names.h"

namespace fitgate {

BoneIndex find_bone(const Skeleton& skeleton, std::string_view name) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].is_joint && skeleton[bone].name == name) return bone;
    }
    const std::string_view bare = bare_bone_name(name);
    BoneIndex node = no_bone;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (bare_bone_name(skeleton[bone].name) != bare) continue;
        if (skeleton[bone].is_joint) return bone;
        if (node == no_bone || skeleton[bone].name == name) node = bone;
    }
    return node;
}

std::vector<std::string> joint_names(const Skeleton& skeleton) {
    std::vector<std::string> names;
    for (const Bone& bone : skeleton.bones) {
        if (bone.is_joint) names.push_back(bone.name);
    }
    return names;
}

BoneIndex nearest_joint(const Skeleton& skeleton, BoneIndex bone) {
    while (bone != no_bone && !skeleton[bone].is_joint) bone = skeleton[bone].parent;
    return bone;
}

Pose rest_pose(const Skeleton& skeleton) {
    Pose pose;
    pose.reserve(skeleton.bones.size());
    for (const Bone& bone : skeleton.bones) pose.push_back(bone.rest);
    return pose;
}

std::vector<Affine> world_transforms(const Skeleton& skeleton, std::span<const Transform> pose) {
    std::vector<Affine> world(skeleton.bones.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        world[bone] = parent == no_bone ? to_affine(pose[bone]) : world[parent] * to_affine(pose[bone]);
    }
    return world;
}

std::vector<Affine> rest_world_transforms(const Skeleton& skeleton) {
    return world_transforms(skeleton, rest_pose(skeleton));
}

}  // namespace fitgate
