#pragma once

#include "qa/analysis/posed/frame.h"

namespace fitgate {

/// Triangles of one part, at rest.
struct Region {
    PartIndex part = no_part;
    std::vector<std::uint32_t> triangles;
};

/// Drawn islands that can be seen and that no chain of touching pieces ties to the body. Pieces touch if they cross
/// or come within `touch_m`, plus the stand-off that their part declares.
std::vector<Region> find_loose_islands(Frame& at_rest, float touch_m);

struct SwallowedLimb {
    Region skin;
    PartIndex garment;
    BoneIndex bone;
};

/// Hands, feet and heads that are drawn, yet lie inside a garment that is open beyond them: a sleeve, not a glove.
std::vector<SwallowedLimb> find_swallowed_limbs(const Fitting& fitting);

}  // namespace fitgate
