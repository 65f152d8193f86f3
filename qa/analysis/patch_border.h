#pragma once

#include "qa/analysis/posed_cover.h"

namespace fitgate {

/// What a patch ends at.
struct PatchBorder {
    /// Where the wall passes through the inner surface, in and around the patch.
    std::vector<std::array<Vec3, 2>> crossing_m;
    /// Points just beyond the patch that have no wall over or under them: the garment has ended there.
    std::vector<Vec3> mouth_m;
    /// It borders on surface that is outside the wall too, but was never meant to be covered.
    bool runs_on = false;

    /// Infinite if there is none.
    float distance_to_crossing_m(const Vec3& point_m) const;
    float distance_to_mouth_m(const Vec3& point_m) const;
};

/// Whether the garment plainly goes on all around the patch, so that its border need not be traced.
bool is_inland(const PosedCover& posed, const Shape& edges, const Patch& patch);

PatchBorder trace_border(const PosedCover& posed, const Patch& patch);

}  // namespace fitgate
