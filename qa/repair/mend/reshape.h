#pragma once

#include "qa/motion/skinning.h"

namespace fitgate::repair {

/// For each position, the first that equals it.
std::vector<std::uint32_t> first_twins(std::span<const Vec3> positions);

/// How a step in the mesh's space moves the vertex in the world.
Eigen::Matrix3f skinning_slope(const Mesh& mesh, const Posture& posture, std::uint32_t vertex);

/// Moves vertices in bind space so that the mesh rests at `wanted_m`. One that is there already keeps its bits, and
/// vertices at one place stay at one place.
void place_at_rest(Mesh& mesh, const Posture& rest, std::span<const Vec3> wanted_m);

/// For each vertex, how the surface around it has turned between two sets of positions.
std::vector<Quat> turns_between(const Mesh& before, std::span<const Vec3> after);

/// Turns the normals of `after` with its surface. Hard edges and the artist's own normals survive that.
void turn_normals(const Mesh& before, Mesh& after);

}  // namespace fitgate::repair
