#include "qa/analysis/views/part_claim.h"

#include <algorithm>

#include "qa/raster/key_buffer.h"

namespace fitgate {
namespace {

/// How far each corner of a tile is from the garment's edge, on the skin or up at the cloth, whichever is nearer.
FITGATE_HOT_LOOP Vec3 corner_distances_to_edge(const Shape& edges, const Corners& corners, const Tile& tile,
                                               const Vec3& to_cloth, float margin_m) {
    const float far_m = 3 * margin_m;
    const Vec3 middle = point_on(corners, middle_of(tile));
    // A hem high above a foot, or a brim above a nose, leaves it in plain view.
    const float overhang_m = 2.5F * margin_m;
    if (to_cloth.norm() > overhang_m && edges.nearest(middle + to_cloth, to_cloth.norm())) return Vec3::Zero();
    Vec3 distances_m = Vec3::Constant(far_m);
    float radius_m = 0;
    for (const Vec2& place : tile) radius_m = std::max(radius_m, (point_on(corners, place) - middle).norm());
    if (!edges.nearest(middle + to_cloth / 2, margin_m + radius_m + to_cloth.norm() / 2)) return distances_m;
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 point = point_on(corners, tile[corner]);
        distances_m[corner] = edges.nearest(point + to_cloth, edges.nearest(point, far_m).distance_m).distance_m;
    }
    return distances_m;
}

}  // namespace

PartClaim::PartClaim(const Fitting& fitting, PartIndex skin, std::span<const Cover* const> covers, bool is_whole)
    : first_number(fitting.first_number_of(skin)), margin_m_(fitting.tolerances.edge_margin_m) {
    if (!fitting.is_skin(skin)) return;
    triangles_.assign(fitting.surfaces[skin].wall_size, {is_whole ? Extent::all : Extent::none});
    for (const Cover* cover : covers) add_cover(fitting, *cover);
    sum_up(fitting.surfaces[skin]);
}

void PartClaim::sum_up(const Surface& surface) {
    std::vector<bool> is_listed(surface.rest_m.size(), false);
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        const TriangleClaim& claim = triangles_[triangle];
        (claim.extent == Extent::none ? unclaimed : claimed).push_back(surface.triangles[triangle]);
        if (claim.extent == Extent::none) continue;
        ids.push_back((first_number + triangle) | (claim.extent == Extent::all ? 0 : KeyBuffer::in_part));
        const auto flags = flags_.begin() + claim.first_flag;
        const int flag_count = claim.lattice_size * claim.lattice_size;
        const double share = claim.extent == Extent::all
                                 ? 1
                                 : std::min(2.0 * std::count(flags, flags + flag_count, 1) / flag_count, 1.0);
        area_m2 += share * area_of(surface.rest_wall().corners(triangle));
        for (const std::uint32_t point : surface.triangles[triangle]) {
            if (!is_listed[point]) points.push_back(point);
            is_listed[point] = true;
        }
    }
}

void PartClaim::add_cover(const Fitting& fitting, const Cover& cover) {
    const Surface& surface = fitting.surfaces[cover.inner];
    const Shape edges = fitting.surfaces[cover.outer].rest_edges();

    std::vector<Vec3> distances_m;
    for (const Cover::Sentinel& sentinel : cover.sentinels) {
        TriangleClaim& claim = triangles_[sentinel.triangle];
        if (claim.extent == Extent::all) continue;
        const Corners corners = surface.rest_wall().corners(sentinel.triangle);
        const Vec3 normal = area_vector(corners).normalized();
        const std::uint32_t first_tile = surface.tile_starts[sentinel.triangle];
        distances_m.clear();
        for (std::uint32_t tile = first_tile; tile < surface.tile_starts[sentinel.triangle + 1]; ++tile) {
            const Anchor& anchor = cover.anchors[tile];
            distances_m.push_back(anchor.covers() ? corner_distances_to_edge(edges, corners, surface.tiles[tile],
                                                                             anchor.spot.distance_m * normal, margin_m_)
                                                  : Vec3::Zero());
        }
        if (std::all_of(distances_m.begin(), distances_m.end(),
                        [&](const Vec3& of_tile) { return of_tile.minCoeff() > margin_m_; })) {
            claim.extent = Extent::all;
            continue;
        }
        for (std::uint32_t i = 0; i < distances_m.size(); ++i) {
            if (distances_m[i].maxCoeff() > margin_m_)
                add_tile(claim, corners, surface.tiles[first_tile + i], distances_m[i]);
        }
    }
}

FITGATE_HOT_LOOP void PartClaim::add_tile(TriangleClaim& claim, const Corners& corners, const Tile& tile,
                                          const Vec3& edge_distances_m) {
    if (claim.extent == Extent::none) {
        const float lattice_step_m = 0.15F * margin_m_;
        constexpr float largest_lattice = 256;
        const float longest_m = std::max((corners[1] - corners[0]).norm(), (corners[2] - corners[0]).norm());
        claim = {Extent::some, static_cast<std::uint16_t>(std::min(longest_m / lattice_step_m + 1, largest_lattice)),
                 static_cast<std::uint32_t>(flags_.size())};
        flags_.resize(flags_.size() + std::size_t{claim.lattice_size} * claim.lattice_size, 0);
    }
    const int size = claim.lattice_size;
    Eigen::Matrix2f sides;
    sides << tile[1] - tile[0], tile[2] - tile[0];
    const Eigen::Matrix2f into_tile = sides.inverse();
    const Eigen::Vector2i low = (tile[0].cwiseMin(tile[1]).cwiseMin(tile[2]) * size).cast<int>();
    const Eigen::Vector2i high = (tile[0].cwiseMax(tile[1]).cwiseMax(tile[2]) * size).cast<int>().cwiseMin(size - 1);
    for (int row = low.y(); row <= high.y(); ++row) {
        for (int column = low.x(); column <= high.x() && row + column < size; ++column) {
            // A third of the way in keeps the last square of each row inside the triangle.
            const Vec2 in_tile = into_tile * (Vec2(column + 0.33F, row + 0.34F) / size - tile[0]);
            const Vec3 weights(1 - in_tile.sum(), in_tile.x(), in_tile.y());
            if (weights.minCoeff() > -1e-4F && weights.dot(edge_distances_m) > margin_m_)
                flags_[claim.first_flag + row * size + column] = 1;
        }
    }
}

}  // namespace fitgate
