#pragma once

#include "qa/analysis/posed/frame.h"

namespace fitgate {

/// One side of a triangle, at which the drawn skin ends. Where two parts, or two sides of a split, meet point for
/// point, there is none.
struct RimEdge {
    PartIndex part;
    std::uint32_t triangle;
    std::uint32_t from;
    std::uint32_t to;
};

struct Rims {
    std::vector<RimEdge> edges;
    std::size_t count = 0;  ///< Of the loops that they make.
};

Rims find_skin_rims(const Fitting& fitting);

/// A point of a part's surface.
struct PartPoint {
    PartIndex part;
    std::uint32_t point;
};

/// Two border points of drawn parts that are one at rest, but are not bound to stay so.
struct Stitch {
    PartPoint first;
    PartPoint second;
    std::uint32_t triangle;  ///< Of the first part, at that point.
};

std::vector<Stitch> find_stitches(const Fitting& fitting);

}  // namespace fitgate
