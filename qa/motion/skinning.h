#pragma once

#include "qa/model/character.h"
#include "qa/motion/sampling.h"

namespace fitgate {

/// Everything that places a character's vertices at one moment.
struct Posture {
    std::vector<Affine> world;  ///< One per bone.
    MorphWeights morphs;
};

float weight_of(const MorphTarget& morph, const MorphWeights& weights);

Posture rest_posture(const Skeleton& skeleton);
Posture sample_posture(const Skeleton& skeleton, const Clip& clip, float time_s);

/// Morphs, then skinning, of the listed vertices into world space.
void skin_vertices(const Mesh& mesh, const Posture& posture, std::span<const std::uint32_t> vertices,
                   std::span<Vec3> posed);

/// The same for every vertex.
std::vector<Vec3> skin_mesh(const Mesh& mesh, const Posture& posture);

}  // namespace fitgate
