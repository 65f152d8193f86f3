#pragma once

#include "qa/analysis/rest/fitting.h"

namespace fitgate::repair {

/// One weight per bone of a skeleton.
using BoneWeights = Eigen::VectorXf;

BoneWeights bone_weights(const Skeleton& skeleton, const Mesh& mesh, std::uint32_t vertex);

/// All of a character's skin at rest, culled or not, as one surface that faces outwards.
class WholeSkin {
public:
    /// The character must outlive this.
    WholeSkin(const Character& character, std::span<const Surface> surfaces);

    Shape shape() const { return soup_.shape(); }

    /// Smooth across triangles.
    Vec3 normal(const Spot& spot) const;
    BoneWeights weights(const Spot& spot) const;

    /// Whether any skin follows this bone, or one below it.
    bool follows(BoneIndex bone) const { return follows_[bone]; }

private:
    BoneWeights weights(std::uint32_t point) const;

    const Character& character_;
    Soup soup_;
    std::vector<Vec3> normals_;
    std::vector<std::pair<PartIndex, std::uint32_t>> vertices_;
    std::vector<bool> follows_;
};

}  // namespace fitgate::repair
