#pragma once

#include "qa/model/mesh.h"

namespace fitgate {

/// Skins `points`, one for each of `vertices`, by `Mesh::dual_quaternion_shares`. `palette` has, for each joint, the
/// transform from the mesh's space to the world.
void skin_with_dual_quaternions(const Mesh& mesh, std::span<const Eigen::Matrix4f> palette,
                                std::span<const std::uint32_t> vertices, std::span<Vec3> points);

}  // namespace fitgate
