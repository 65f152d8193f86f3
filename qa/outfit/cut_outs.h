#pragma once

#include "qa/model/image.h"
#include "qa/model/mesh.h"

namespace fitgate {

/// The outline of a cut-out is followed to this, or more coarsely if the mesh would gain too many triangles.
inline constexpr float cut_out_edge_m = 0.005F;

/// The mesh without what its alpha-masked materials leave clear. Triangles along the outline are split, with no cracks
/// between them, and keep their source face. `textures` has one entry per material, null where there is none; they
/// repeat beyond their edges. `rest_m` has one point per vertex.
Mesh without_clear_cloth(Mesh mesh, std::vector<Vec3> rest_m, std::span<const Image* const> textures);

}  // namespace fitgate
