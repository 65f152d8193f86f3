#pragma once

#include <vector>

#include "qa/geometry/triangle.h"

namespace fitgate {

inline float cross(const Vec2& a, const Vec2& b) {
    return a.x() * b.y() - a.y() * b.x();
}

/// A convex piece of a triangle, as places on it.
struct Polygon {
    static constexpr int most_corners = 8;

    std::array<Vec2, most_corners> corners;
    int size = 0;

    std::span<const Vec2> places() const { return {corners.data(), static_cast<std::size_t>(size)}; }

    /// A place well inside it.
    Vec2 middle() const {
        Vec2 sum = Vec2::Zero();
        for (const Vec2& place : places()) sum += place;
        return sum / static_cast<float>(size);
    }

    /// Its share of the triangle's area.
    float share() const {
        float sum = 0;
        for (int i = 2; i < size; ++i) sum += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
        return sum;
    }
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
