#pragma once

#include "qa/analysis/frame.h"

namespace fitgate {

/// A point of a part's surface.
struct PartPoint {
    PartIndex part;
    std::uint32_t point;
};

/// A loop along which the drawn skin ends. Where two parts, or two sides of a split, meet point for point, there is
/// none.
struct Rim {
    std::vector<PartPoint> loop;
    PartIndex part = no_part;
    std::vector<std::uint32_t> triangles;  ///< Those of `part` along it.
};

std::vector<Rim> find_skin_rims(const Fitting& fitting);

/// For each rim, triangles that fill the part of its opening through which one sees the inside of the skin.
std::vector<std::vector<Corners>> see_into(Frame& frame, std::span<const Rim> rims);

/// Two border points of drawn parts that are one at rest, but are not bound to stay so.
struct Stitch {
    PartPoint first;
    PartPoint second;
    std::uint32_t triangle;  ///< Of the first part, at that point.
};

std::vector<Stitch> find_stitches(const Fitting& fitting);

}  // namespace fitgate
