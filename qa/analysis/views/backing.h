#pragma once

#include "qa/analysis/posed/frame.h"

namespace fitgate {

/// Where an inner surface's own cloth is, on the normal through a place on it.
struct Backing {
    bool is_over = false;
    bool is_under = false;  ///< The surface has come through, so without it one would see whole cloth.
};

/// Only opaque cloth counts, and only that of `outers` unless there are none.
Backing backing_at(Frame& frame, PartIndex part, std::uint32_t triangle, const Vec2& place,
                   std::span<const PartIndex> outers = {});

/// The wall that a triangle is outside of at rest, away from its edges. The normal of a bulge may miss that wall.
struct SunkWall {
    PartIndex garment = no_part;
    Spot spot;
};

/// One for each triangle of the part's wall. `outers` are as above.
std::vector<SunkWall> find_sunk_walls(const Fitting& fitting, PartIndex part, std::span<const PartIndex> outers = {});

/// False if there is no such wall, or it has slid away.
bool is_still_outside(Frame& frame, PartIndex part, std::uint32_t triangle, const SunkWall& sunk);

bool is_opaque(const Fitting& fitting, PartIndex part, std::uint32_t triangle);

}  // namespace fitgate
