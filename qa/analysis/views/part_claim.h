#pragma once

#include <algorithm>

#include "qa/analysis/rest/fitting.h"

namespace fitgate {

/// What is claimed of one part of the skin, ready to be drawn.
class PartClaim {
public:
    /// Claims what the covers lie over, less a margin along their edges; with `is_whole`, all of it.
    PartClaim(const Fitting& fitting, PartIndex skin, std::span<const Cover* const> covers, bool is_whole);

    bool operator==(const PartClaim&) const = default;

    /// Only for a triangle that is claimed in part.
    bool holds(std::uint32_t triangle, const Vec2& place) const {
        const TriangleClaim& claim = triangles_[triangle];
        const int size = claim.lattice_size;
        const auto square_of = [&](float weight, int last) {
            return std::clamp(static_cast<int>(std::min(1.0F, std::max(0.0F, weight)) * size), 0, last);
        };
        const int row = square_of(place.y(), size - 1);
        return flags_[claim.first_flag + row * size + square_of(place.x(), size - 1 - row)] != 0;
    }

    std::uint32_t first_number = 0;  ///< As in `Fitting::first_number_of`.
    std::vector<Triangle> claimed;
    std::vector<std::uint32_t> ids;     ///< Their numbers, with `KeyBuffer::in_part` where that holds.
    std::vector<std::uint32_t> points;  ///< Their corners, each once.
    std::vector<Triangle> unclaimed;
    double area_m2 = 0;

private:
    enum class Extent : std::uint8_t { none, some, all };

    /// A partly claimed triangle has a square lattice of flags over its places.
    struct TriangleClaim {
        Extent extent = Extent::none;
        std::uint16_t lattice_size = 0;
        std::uint32_t first_flag = 0;

        bool operator==(const TriangleClaim&) const = default;
    };

    void add_cover(const Fitting& fitting, const Cover& cover);
    void add_tile(TriangleClaim& claim, const Corners& corners, const Tile& tile, const Vec3& edge_distances_m);
    void sum_up(const Surface& surface);

    float margin_m_ = 0;
    std::vector<TriangleClaim> triangles_;
    std::vector<std::uint8_t> flags_;
};

}  // namespace fitgate
