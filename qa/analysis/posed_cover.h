#pragma once

#include "qa/analysis/frame.h"

namespace fitgate {

/// A cover in one frame: answers on which side of its own wall a point of the inner part is.
class PosedCover {
public:
    PosedCover(Frame& frame, const Cover& resting);

    /// The spot of the wall that the point is outside of, if it is. `tile` must have an anchor.
    Spot wall_under(const Vec3& point, const Vec3& normal, std::uint32_t tile) const;

    /// How far a point is from its own stretch of wall; `at_most_m` bounds the search.
    float distance_to_wall(const Vec3& point, std::uint32_t tile, float at_most_m) const;

    /// Every cell of the inner part that has its wall under it, whether or not it can be seen.
    std::vector<Cell> outside_cells(Search search, const SteadyCells* steady = nullptr) const;

    const Cover& cover;
    const Surface& inner_surface;
    const Surface& outer_surface;
    const Shape inner;  ///< Without a tree.
    const Shape wall;

private:
    class CellSearch;

    bool is_own_stretch(const Spot& spot, const Spot& anchor) const;

    bool can_lie_under(std::uint32_t wall_triangle, const Anchor& anchor) const;

    /// `pierce(reach_m, visit)` must do what `Shape::pierce` does, both ways along the normal.
    template <class Pierce>
    Spot wall_under(const Vec3& point, std::uint32_t tile, Pierce pierce) const;
    Spot wall_far_behind(const Vec3& point, const Spot& anchor, float to_anchor_m) const;
};

}  // namespace fitgate
