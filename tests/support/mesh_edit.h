#pragma once

#include <functional>

#include "qa/model/mesh.h"

namespace fitgate::testing {

/// Gives the mesh a new list of vertices, each a copy of the listed old one. The triangles are left to the caller.
void renumber_vertices(Mesh& mesh, std::span<const std::uint32_t> old_vertices);

/// Three vertices of its own for each triangle, with its normal.
void shade_flat(Mesh& mesh);

void edit_influences(Mesh& mesh, const std::function<void(std::size_t vertex, std::vector<Influence>&)>& edit);

/// Adds the other's faces, with their materials and joints. Only positions and weights are kept.
void merge_into(Mesh& mesh, const Mesh& other);

}  // namespace fitgate::testing
