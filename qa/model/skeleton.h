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
    std::string humanoid = {};      ///< Its place in its file's humanoid map, by VRM 1's name, such as "leftUpperArm".
    std::string garment_file = {};  ///< Of a bone that the body lacks: the file that brought it, as in `Part::file`.
};

/// Turns one bone by another, as `VRMC_node_constraint` does.
struct Constraint {
    enum class Type { rotation, roll, aim };
    Type type = Type::rotation;
    BoneIndex bone = no_bone;
    BoneIndex source = no_bone;
    Vec3 axis = Vec3::UnitX();  ///< The bone's own, about which it rolls or which it aims.
    float weight = 1;
};

/// What the tails of spring bones keep to one side of. A sphere is a capsule whose two ends are one.
struct Collider {
    enum class Shape { capsule, inside_of_capsule, plane };
    std::string name;
    BoneIndex bone = no_bone;
    Shape shape = Shape::capsule;
    // In the bone's space. A plane goes through `head` and faces `tail`.
    Vec3 head = Vec3::Zero();
    Vec3 tail = Vec3::Zero();
    float radius_m = 0;
};

/// A bone that swings by itself, as `VRMC_springBone` has it.
struct SpringBone {
    BoneIndex bone = no_bone;
    Vec3 tail = Vec3::Zero();  ///< In its own space.
    float stiffness = 1;
    float drag = 0.4F;
    Vec3 gravity = Vec3::Zero();
    float radius_m = 0;
};

struct SpringChain {
    std::string name;
    std::vector<SpringBone> bones;
    std::vector<std::uint32_t> colliders;  ///< Indices into `Skeleton::colliders`.
    BoneIndex centre = no_bone;            ///< The chain does not feel the motion of this bone.
};

/// Every node of a file. Parents come before their children; world space is in metres, Y up.
struct Skeleton {
    std::vector<Bone> bones;
    std::vector<Constraint> constraints = {};  ///< Each comes after those that it depends on.
    std::vector<Collider> colliders = {};
    std::vector<SpringChain> springs = {};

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
