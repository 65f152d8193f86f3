#pragma once

#include <algorithm>

#include "qa/analysis/fitting.h"

namespace fitgate {

/// The skin that garments claim to cover: what they lie over at rest, less a tuck's width along their edges.
class SkinClaim {
public:
    explicit SkinClaim(const Fitting& fitting);

    /// All of the culled skin instead.
    static SkinClaim of_culled_skin(const Fitting& fitting);

    /// Triangles are numbered as for `Fitting::numbered_triangle`.
    /// Only for one that is claimed in part.
    bool holds(std::uint32_t number, const Vec2& place) const {
        const TriangleClaim& claim = triangles_[number];
        const int size = claim.lattice_size;
        const auto square_of = [&](float weight, int last) {
            return std::clamp(static_cast<int>(std::min(1.0F, std::max(0.0F, weight)) * size), 0, last);
        };
        const int row = square_of(place.y(), size - 1);
        return flags_[claim.first_flag + row * size + square_of(place.x(), size - 1 - row)] != 0;
    }

    struct OfPart {
        std::vector<Triangle> claimed;
        std::vector<std::uint32_t> ids;     ///< Their numbers, with `KeyBuffer::in_part` where that holds.
        std::vector<std::uint32_t> points;  ///< Their corners, each once.
        std::vector<Triangle> unclaimed;
    };
    const OfPart& of(PartIndex skin) const { return parts_[skin]; }

    bool is_of_culled_skin() const { return is_of_culled_skin_; }
    double area_m2() const { return area_m2_; }

private:
    enum class Extent : std::uint8_t { none, some, all };

    /// A partly claimed triangle has a square lattice of flags over its places.
    struct TriangleClaim {
        Extent extent = Extent::none;
        std::uint16_t lattice_size = 0;
        std::uint32_t first_flag = 0;
    };

    SkinClaim() = default;
    void sum_up(const Fitting& fitting);
    void add_cover(const Fitting& fitting, const Cover& cover);
    void add_tile(TriangleClaim& claim, const Corners& corners, const Tile& tile, const Vec3& edge_distances_m);

    std::vector<TriangleClaim> triangles_;
    std::vector<OfPart> parts_;
    std::vector<std::uint8_t> flags_;
    double area_m2_ = 0;
    bool is_of_culled_skin_ = false;
};

}  // namespace fitgate
