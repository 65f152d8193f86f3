#pragma once

#include "qa/model/character.h"

namespace fitgate {

/// Moves positions, normals and morphs. A mirror also rewinds the triangles, so that they still face outwards.
void transform_mesh(Mesh& mesh, const Affine& transform);

/// Moves the mesh into world space, as its bones place it. Its inverse binds mean nothing afterwards.
void bake_to_world(Mesh& mesh, std::span<const Affine> world);

/// Gives the mesh normals that are smooth across its seams, but not across creases between split vertices.
void set_smooth_normals(Mesh& mesh);

}  // namespace fitgate
