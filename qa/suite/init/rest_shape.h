#pragma once

#include "qa/geometry/box_tree.h"
#include "qa/model/character.h"

namespace fitgate {

/// Some parts at rest, as one surface that can be laid beside another.
class RestShape {
public:
    RestShape(const Skeleton& skeleton, std::span<const Part> parts);

    Box bounds() const { return tree_.bounds(); }
    float area_m2() const { return area_m2_; }

    /// The share of this surface's area that has `other` within reach.
    float share_near(const RestShape& other, float reach_m) const;

    /// How many of this surface's vertices have one of `other`'s within reach.
    std::size_t vertices_shared_with(const RestShape& other, float reach_m) const;

private:
    std::vector<Vec3> points_m_;  ///< Welded.
    std::vector<Triangle> triangles_;
    BoxTree tree_;
    float area_m2_ = 0;
};

}  // namespace fitgate
