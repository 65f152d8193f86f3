#pragma once

#include "qa/model/mesh.h"

namespace fitgate {

/// On one vertex, as every engine takes.
inline constexpr std::size_t most_influences = 4;

/// Equal ones keep their order.
void sort_heaviest_first(std::vector<Influence>& influences);

/// Keeps the `most_influences` heaviest, with those of one joint added together, and makes them add up to 1.
void keep_heaviest(std::vector<Influence>& influences);

/// Of sorted influences, the heaviest weight that does not fit, and at least `faint`. With that much taken off the
/// others, a bone fades out where it leaves the four, and tears no step into the surface.
float fading_floor(std::span<const Influence> sorted, float faint);

/// The mean, by a vertex's weights, of `transform_of(joint)`, which takes a number in `Mesh::joints`.
template <class TransformOf>
Affine blended_transform(const Mesh& mesh, std::size_t vertex, TransformOf transform_of) {
    Affine blend;
    blend.matrix().setZero();
    for (const Influence& influence : mesh.influences_of(vertex))
        blend.matrix() += influence.weight * transform_of(influence.joint).matrix();
    blend.makeAffine();
    return blend;
}

}  // namespace fitgate
