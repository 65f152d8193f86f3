#pragma once

#include "qa/repair/gltf/detail/gltf_copy.h"

namespace fitgate {

/// Gives the primitives of `mesh`, a copy of the file's mesh `number`, new data wherever `after` differs from `before`.
void revise_vertices(GltfCopy& copy, int number, const Mesh& before, const Mesh& after, nlohmann::json& mesh);

/// Empty if the mesh lacks the attribute.
std::vector<bool> flagged_vertices(const tinygltf::Model& model, int mesh, const std::string& attribute);

/// That mesh with only the faces whose flag equals `wanted`. Points and lines stay with the faces that are not flagged.
nlohmann::json with_faces(GltfCopy& copy, int number, const Mesh& whole, const std::vector<bool>& flags, bool wanted,
                          nlohmann::json mesh);

}  // namespace fitgate
