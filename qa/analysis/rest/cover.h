#pragma once

#include "qa/analysis/rest/neighbourhood.h"
#include "qa/analysis/rest/surface.h"

namespace fitgate {

/// The spot on a garment's wall that belongs to one tile of the surface under it.
struct Anchor {
    /// Its distance is the gap at rest along the tile's normal, negative where the wall is already sunk in.
    Spot spot;
    /// The wall lies over some of the tile, but not over its middle.
    bool is_fringe = false;
    /// An edge of the garment may pass over the tile.
    bool is_by_edge = false;

    explicit operator bool() const { return static_cast<bool>(spot); }
    bool covers() const { return spot && !is_fringe; }
};

/// How one part lies over another at rest.
struct Cover {
    PartIndex inner = no_part;
    PartIndex outer = no_part;
    std::vector<Anchor> anchors;  ///< One per tile of the inner part; empty if none has one.

    float area_m2 = 0;         ///< Of the inner surface that is meant to be covered.
    float sunk_area_m2 = 0;    ///< The part of that where the wall is under it.
    bool is_shielded = false;  ///< Other garments lie between, in a deep stack, and are examined in its place.

    /// For each inner triangle that has an anchor, the tile where the wall is lowest.
    struct Sentinel {
        std::uint32_t triangle;
        std::uint32_t tile;
    };
    std::vector<Sentinel> sentinels;
    std::vector<std::uint32_t> sentinel_of;  ///< Per inner triangle, or `no_triangle`.
    Neighbourhoods neighbourhoods;           ///< Its members are the sentinels.
};

/// Finds the anchors and areas.
Cover find_cover(std::span<const Surface> surfaces, PartIndex inner, PartIndex outer);

/// Sets the areas from the anchors, and empties those if none is left.
void sum_areas(const Surface& inner, Cover& cover);

/// Adds the sentinels and, for a cover that will be followed through frames, what makes that quick.
void prepare_for_frames(std::span<const Surface> surfaces, Cover& cover, bool is_followed);

/// Whether a point is in front of the spot of the wall that is nearest to it, and that spot is at no opening.
bool is_squarely_outside(const Vec3& point, const Shape& wall, const Spot& nearest, const Surface& outer);

}  // namespace fitgate
