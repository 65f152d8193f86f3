#pragma once

#include "qa/analysis/frame.h"

namespace fitgate {

/// Where a triangle of a garment's wall passes through a triangle of the part under it.
struct Crossing {
    std::uint32_t inner;
    std::uint32_t wall;
    Cut cut;
};

/// A cover in one frame: answers on which side of its own wall a point of the inner part is.
class PosedCover {
public:
    PosedCover(Frame& frame, const Cover& resting);

    /// Sorted by inner triangle.
    std::vector<Crossing> crossings(Search search) const;

    /// The spot of the wall that the point is outside of, if it is. `tile` must have an anchor.
    Spot wall_under(const Vec3& point, const Vec3& normal, std::uint32_t tile) const;

    /// How far a point is from its own stretch of wall; `at_most_m` bounds the search.
    float distance_to_wall(const Vec3& point, std::uint32_t tile, float at_most_m) const;

    /// Every cell of the inner part that is outside the wall, whether or not it can be seen.
    std::vector<Cell> outside_cells(std::span<const Crossing> crossings, Search search) const;

    const Cover& cover;
    const Surface& inner_surface;
    const Surface& outer_surface;
    const Shape inner;
    const Shape wall;

private:
    bool is_own_stretch(const Spot& spot, const Spot& anchor) const;
    bool has_risen(const Cover::Sentinel& sentinel) const;
    void add_outside_cells(std::uint32_t triangle, std::span<const Crossing> crossings, std::vector<Polygon>& scratch,
                           std::vector<Cell>& cells) const;
};

}  // namespace fitgate
