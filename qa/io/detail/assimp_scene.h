#pragma once

#include <assimp/scene.h>

#include "qa/io/detail/readers.h"
#include "qa/io/text.h"

namespace fitgate {

inline Vec3 to_vector(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Affine to_affine(const aiMatrix4x4& matrix) {
    Affine affine;
    affine.matrix() = Eigen::Map<const Eigen::Matrix<float, 4, 4, Eigen::RowMajor>>(&matrix.a1);
    affine.makeAffine();
    return affine;
}

inline std::string to_name(const aiString& name) {
    return printable(name.C_Str());
}

/// Adds a part for every node with triangles. `nodes` holds the node of each bone of the asset's skeleton.
void read_assimp_parts(const aiScene& scene, std::span<const aiNode* const> nodes, const Path& folder, Asset& asset);

}  // namespace fitgate
