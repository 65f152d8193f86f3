#pragma once

#include "qa/analysis/surface.h"

namespace fitgate {

/// The spot on a garment's wall that belongs to one tile of the surface under it.
struct Anchor {
    /// Its distance is the gap at rest along the tile's normal, negative where the wall is already sunk in.
    Spot spot;
    /// The wall ends on or beside the tile, or is too narrow to lie over its middle.
    bool is_fringe = false;

    explicit operator bool() const { return static_cast<bool>(spot); }
    bool covers() const { return spot && !is_fringe; }
};

/// How one part lies over another at rest.
struct Cover {
    PartIndex inner = no_part;
    PartIndex outer = no_part;
    std::vector<Anchor> anchors;  ///< One per tile of the inner part; empty if none has one.

    /// For each inner triangle that has an anchor, the tile where the wall is lowest.
    struct Sentinel {
        std::uint32_t triangle;
        std::uint32_t tile;
    };
    std::vector<Sentinel> sentinels;

    float area_m2 = 0;       ///< Of the inner surface that is meant to be covered.
    float sunk_area_m2 = 0;  ///< The part of that where the wall is under it.
};

Cover find_cover(std::span<const Surface> surfaces, PartIndex inner, PartIndex outer);

}  // namespace fitgate
