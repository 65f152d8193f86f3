#pragma once

#include "qa/model/mesh.h"

namespace fitgate {

/// The same mesh with the skeleton's rest pose as its bind pose, and so in world space.
Mesh bound_at_rest(Mesh mesh, const Skeleton& skeleton);

/// One mesh of several on the same skeleton. If two bind a bone differently, all are first bound at rest.
Mesh join_meshes(std::vector<Mesh> meshes, const Skeleton& skeleton);

}  // namespace fitgate
