#pragma once

#include <vector>

#include "qa/geometry/triangle.h"

namespace fitgate {

/// A convex piece of a triangle, as places on it.
struct Polygon {
    static constexpr int most_corners = 8;

    std::array<Vec2, most_corners> corners;
    int size = 0;

    std::span<const Vec2> places() const { return {corners.data(), static_cast<std::size_t>(size)}; }

    /// A place well inside it.
    Vec2 middle() const;
    /// Its share of the triangle's area.
    float share() const;
    bool contains(const Vec2& place) const;
};

/// Three places on a triangle, anticlockwise.
using Tile = std::array<Vec2, 3>;

inline const Tile whole_tile{Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)};

inline Polygon to_polygon(const Tile& tile) {
    return {{tile[0], tile[1], tile[2]}, 3};
}
inline Vec2 middle_of(const Tile& tile) {
    return (tile[0] + tile[1] + tile[2]) / 3;
}

/// Appends tiles that fill the triangle, made by halving longest edges until none exceeds `longest_edge`.
void append_tiles(const Corners& corners, float longest_edge, std::vector<Tile>& tiles);

/// Splits every piece that the cut enters, along the cut's line.
void split_pieces(std::vector<Polygon>& pieces, const Cut& cut);

}  // namespace fitgate
