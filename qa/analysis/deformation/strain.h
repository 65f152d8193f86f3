#pragma once

#include "qa/analysis/posed/frame.h"

namespace fitgate {

/// For each bone, how a frame has turned and scaled it from rest.
using BoneTurns = std::vector<Eigen::Matrix3f>;

/// How skinning deforms one part. It holds only the wall triangles that more than one bone moves, since no pose can
/// change the others.
class Strain {
public:
    /// An edge shorter than `shortest_edge_m` counts as that long, so that slivers do not set the figure.
    Strain(const Fitting& fitting, PartIndex part, std::span<const Affine> rest, float shortest_edge_m);

    struct Faces {
        float most_stretch = 1;
        std::vector<std::pair<std::uint32_t, float>> stretched;  ///< Each triangle with its stretch.
        std::vector<std::uint32_t> flipped;  ///< They face away from where their bone has them face.
    };
    Faces measure_faces(std::span<const Vec3> points_m, const BoneTurns& turns, float stretch_limit) const;

    /// The band of surface that a joint and its parent share.
    struct Band {
        BoneIndex bone = no_bone;
        BoneIndex parent = no_bone;
        std::vector<std::uint32_t> triangles;

        /// How thick the band is, as a share of its thickness at rest. The sharpest bend leaves about 0.7; a twist
        /// wrings it to nothing.
        float girth(const BoneTurns& turns) const;

        // Over the band, with shares a and b of the two bones and a spoke r: the means of a² + b² and of 2ab r rᵀ.
        float unmixed = 0;
        Eigen::Matrix3f mixed = Eigen::Matrix3f::Zero();
    };

    PartIndex part() const { return part_; }
    std::size_t face_count() const { return faces_.size(); }
    const std::vector<Band>& bands() const { return bands_; }

private:
    struct Face {
        Lanes rest_normal;
        Lanes inverse_lengths2;
        Triangle points;
        std::uint32_t triangle;
        BoneIndex bone;
    };

    PartIndex part_;
    std::vector<Face> faces_;
    std::vector<Band> bands_;
};

}  // namespace fitgate
