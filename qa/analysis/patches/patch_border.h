#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// What a patch ends at, as cameras that face it see it.
struct PatchBorder {
    bool reaches_opening = false;
    bool cuts_a_strap = false;  ///< It is open on two opposite sides, and the garment goes on at the other two.
    float length_m = 0;
    float crossing_m = 0;       ///< The length along which the garment comes up through the inner part.
    float grazing_m = 0;        ///< The part of that where it is the garment's outer side that does.
    float free_edge_m = 0;      ///< The length along which the inner part ends, and lies on the garment.
    float from_opening_m = 0;   ///< How far from an opening some of the outer side is lost.
    float from_crossing_m = 0;  ///< How far from where the garment is seen again.
};

/// The garment's outer side runs along what it covers. A cap or a turned hem runs across it.
bool is_outer_side(const PosedCover& posed, std::uint32_t wall_triangle, std::uint32_t inner_triangle);

/// Whether the garment plainly goes on all around the patch, so that its border need not be traced.
bool is_inland(const PosedCover& posed, const Shape& edges, const Patch& patch);

PatchBorder trace_border(Frame& frame, const PosedCover& posed, const Patch& patch);

}  // namespace fitgate
