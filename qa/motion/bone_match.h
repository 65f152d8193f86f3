#pragma once

#include "qa/model/skeleton.h"

namespace fitgate {

/// How the bones of one file's skeleton correspond to the body's.
struct BoneMatch {
    /// For each node of the file, the body's node in the same place of a humanoid map, or of the same name, or
    /// `no_bone`. Of several with that name, it is the one under the same parent.
    std::vector<BoneIndex> twins;
    /// The same, but only where one of the two is a joint: two files may each have a node called "Armature" or "Cube"
    /// that have nothing to do with each other.
    std::vector<BoneIndex> body_bones;
    /// For each bone of the file, from its own space to that of the body's bone. This is the identity unless the
    /// exporters disagree on units or on which axis runs along a bone.
    std::vector<Affine> to_body_bone;
    bool has_same_axes = true;
    /// How many times larger the body has been made by a scale on its whole armature.
    float growth = 1;
    /// From the file's world to the body's: `growth`, and `turn_to_face_alike`.
    Affine to_body_world = Affine::Identity();
};

/// Half a turn if the humanoid maps of the two face opposite ways, as those of VRM 0 and 1 do; else none.
Affine turn_to_face_alike(const Skeleton& file, const Skeleton& body);

/// Of the bones that garments brought, only those of `garment_file` count.
BoneMatch match_bones(const Skeleton& file, const Skeleton& body, std::string_view garment_file = {});

/// Whether the body's first bones are the file's, node for node and at rest alike.
bool is_the_bodys_skeleton(const Skeleton& file, const Skeleton& body);

/// For a garment, which may also stand in another pose or face another way: makes `to_body_bone` lay each of its bones
/// along the body's where their axes differ. Returns whether any do.
bool align_bone_axes(const Skeleton& garment, const Skeleton& body, BoneMatch& match);

}  // namespace fitgate
