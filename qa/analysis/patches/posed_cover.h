#pragma once
#include "qa/analysis/patches/patch.h"

namespace fitgate {

/// Surfaces nearer than this are one surface, as far as floats can tell.
inline constexpr float coincident_m = 1e-5F;

enum class Search {
    quick,       ///< Uses neighbourhoods and trees, starts from crossings and sentinels, and spreads.
    exhaustive,  ///< Tests every pair of triangles and every tile: the reference for `quick`.
};

/// Triangles of a cover that the search leaves out.
struct Skipped {
    std::vector<std::uint8_t> is_skipped;  ///< Per sentinel, and not 0 if so; empty if none is.
    std::vector<std::uint32_t> outside;    ///< Those of the triangles that are outside, from which the search spreads.

    bool operator==(const Skipped&) const = default;
};

/// A cover in one frame: answers on which side of its own wall a point of the inner part is.
class PosedCover {
public:
    PosedCover(Frame& frame, const Cover& resting);

    /// The spot of the wall that the point is outside of, if it is. `tile` must have an anchor.
    Spot wall_under(const Vec3& point, const Vec3& normal, std::uint32_t tile) const;

    /// The same, where only these triangles of the wall can be on its line.
    Spot wall_under(const Vec3& point, const Vec3& normal, std::uint32_t tile,
                    std::span<const std::uint32_t> nearby) const;

    /// How far a point is from its own stretch of wall; `at_most_m` bounds the search.
    float distance_to_wall(const Vec3& point, std::uint32_t tile, float at_most_m) const;

    /// Every cell of the inner part that has its wall under it, whether or not it can be seen.
    std::vector<Cell> outside_cells(Search search, const Skipped& skipped = {}) const;

    const Cover& cover;
    const Surface& inner_surface;
    const Surface& outer_surface;
    const Shape inner;  ///< Without a tree.
    const Shape wall;

private:
    class CellSearch;

    /// Cloth that is much nearer to the anchor than it was at rest has folded over, or belongs to another limb.
    bool is_own_stretch(const Spot& spot, const Spot& anchor) const {
        if (spot.triangle == anchor.triangle) return true;
        constexpr float most_shrinkage = 1.5F;
        const float always_own_m = outer_surface.tolerances.own_stretch_m;
        const Shape at_rest = outer_surface.rest_wall();
        const float rest_m = (at_rest.point(spot) - at_rest.point(anchor)).norm();
        return rest_m <= always_own_m ||
               rest_m <= always_own_m + most_shrinkage * (wall.point(spot) - wall.point(anchor)).norm();
    }

    /// What is beside a garment's end is not outside of the turn of its hem.
    bool can_lie_under(std::uint32_t wall_triangle, const Anchor& anchor) const {
        return !anchor.is_fringe || outer_surface.lies_along_skin[wall_triangle];
    }

    /// `pierce(reach_m, visit)` must do what `Shape::pierce` does, both ways along the normal. It may stop once
    /// `visit` returns true.
    template <class Pierce>
    Spot wall_on_line(const Vec3& point, std::uint32_t tile, Pierce pierce) const;
    Spot wall_far_behind(const Vec3& point, const Spot& anchor, float to_anchor_m) const;
};

}  // namespace fitgate
