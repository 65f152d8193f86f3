#pragma once

#include "qa/io/detail/gltf_document.h"
#include "qa/io/detail/gltf_storage.h"

namespace fitgate {

/// A glTF's JSON, for reading its VRM extensions. These may throw nlohmann's exceptions.
struct VrmFile {
    /// What is at a JSON pointer below `holder`, or null, which has no elements.
    static const GltfJson& at(const GltfJson& holder, const std::string& pointer);
    static float number(const GltfJson& holder, const char* key, float fallback);
    /// VRM 1 writes a list, and VRM 0 an object.
    static Vec3 vector(const GltfJson& holder, const char* key, const Vec3& fallback);

    /// `no_bone` if it is no node's number. Exporters leave -1, and the numbers of deleted nodes.
    BoneIndex bone(const GltfJson& node) const;

    GltfJson json;
    const tinygltf::Model& model;
    const NodeTree& tree;
};

void read_vrm_springs(const VrmFile& file, Skeleton& skeleton);
void read_vrm_constraints(const VrmFile& file, Skeleton& skeleton);

}  // namespace fitgate
