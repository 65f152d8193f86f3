#pragma once

#include "qa/analysis/fitting.h"

namespace fitgate {

/// The skin that garments claim to cover: what they lie over at rest, less a tuck's width along their edges.
class SkinClaim {
public:
    explicit SkinClaim(const Fitting& fitting);

    /// All of the culled skin instead.
    static SkinClaim of_culled_skin(const Fitting& fitting);

    enum class Extent : std::uint8_t { none, some, all };

    /// Triangles are numbered as for `Fitting::numbered_triangle`.
    Extent extent(std::uint32_t number) const { return triangles_[number].extent; }

    /// For a triangle of which some is claimed.
    bool holds(std::uint32_t number, const Vec2& place) const;

    /// The points of a part that belong to claimed triangles.
    std::span<const std::uint32_t> points(PartIndex part) const { return points_[part]; }

    double area_m2() const { return area_m2_; }

private:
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
    std::vector<std::vector<std::uint32_t>> points_;
    std::vector<bool> flags_;
    double area_m2_ = 0;
};

}  // namespace fitgate
