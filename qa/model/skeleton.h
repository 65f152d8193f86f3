#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "qa/model/math.h"

namespace fitgate {

using BoneIndex = std::int32_t;
inline constexpr BoneIndex no_bone = -1;

struct Bone {
    std::string name;
    BoneIndex parent = no_bone;
    Transform rest;
    /// False for a file's other nodes (the armature object, mesh holders, cameras), which only carry a transform.
    bool is_joint = true;
};

/// Every node of a file. Parents come before their children; world space is in metres, Y up.
struct Skeleton {
    std::vector<Bone> bones;

    BoneIndex size() const { return static_cast<BoneIndex>(bones.size()); }
    const Bone& operator[](BoneIndex bone) const { return bones[static_cast<std::size_t>(bone)]; }
};

/// One local transform per bone.
using Pose = std::vector<Transform>;

/// By exact name, else by the name without its exporter's prefix. A joint wins over a mere node.
BoneIndex find_bone(const Skeleton& skeleton, std::string_view name);

std::vector<std::string> joint_names(const Skeleton& skeleton);

/// The bone itself if it is a joint, else the first joint above it, else `no_bone`.
BoneIndex nearest_joint(const Skeleton& skeleton, BoneIndex bone);

Pose rest_pose(const Skeleton& skeleton);

std::vector<Affine> world_transforms(const Skeleton& skeleton, std::span<const Transform> pose);
std::vector<Affine> rest_world_transforms(const Skeleton& skeleton);

}  // namespace fitgate
