#pragma once

#include <array>
#include <unordered_map>

#include "qa/io/detail/fbx_objects.h"
#include "qa/model/skeleton.h"

namespace fitgate {

/// The properties that place a node, any of which a take may key.
enum class FbxSlot : std::size_t {
    translation,
    rotation,
    scaling,
    pre_rotation,
    post_rotation,
    rotation_offset,
    rotation_pivot,
    scaling_offset,
    scaling_pivot,
};
inline constexpr std::array<std::string_view, 9> fbx_slot_names{"Lcl Translation", "Lcl Rotation",  "Lcl Scaling",
                                                                "PreRotation",     "PostRotation",  "RotationOffset",
                                                                "RotationPivot",   "ScalingOffset", "ScalingPivot"};

struct FbxPlacement {
    std::array<Eigen::Vector3d, fbx_slot_names.size()> values;

    const Eigen::Vector3d& operator[](FbxSlot slot) const { return values[static_cast<std::size_t>(slot)]; }
};

struct FbxNode {
    const FbxObject* object = nullptr;  ///< Null for the root.
    FbxPlacement rest;
    bool has_rotation_space = true;  ///< Whether its order of angles and its pre- and post-rotation count.
    std::size_t rotation_order = 0;
    Affine geometric = Affine::Identity();  ///< Moves its mesh and not its children.

    // By `InheritType`, a node may take its parent's scale back out, and put in another's along its own axes.
    bool undoes_parents_scale = false;
    BoneIndex scale_giver = no_bone;
    bool is_undone_by_a_child = false;

    /// As if no scale were undone.
    Transform plain_transform(const FbxPlacement& placement) const;
};

/// The nodes of a file, one for each bone of its skeleton. The root takes them to metres, Y up.
struct FbxNodes {
    FbxNodes(const FbxObjects& scene, Skeleton& skeleton);

    std::vector<FbxNode> nodes;
    std::unordered_map<const FbxObject*, BoneIndex> bones;
};

/// `parents_scale` and `given_scale` are each a node's own scale times what its `scale_giver` gives, and so on up.
Transform with_parents_scale_undone(Transform plain, const Vec3& parents_scale, const Vec3& given_scale);

bool is_even(const Vec3& scale);

/// Moves a `compensation` that is even into the scale, where any engine and file can hold it.
void fold_compensation(Transform& local);

}  // namespace fitgate
