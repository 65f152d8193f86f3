#include "qa/armor/draft/figures.h"

#include "qa/geometry/polygon.h"
#include "qa/geometry/shape.h"
#include "qa/motion/skinning.h"

namespace fitgate::armor {
namespace {

float closed_volume_m3(const Soup& piece) {
    float volume_m3 = 0;
    for (const Triangle& triangle : piece.triangles) {
        const Corners corners = corners_of(piece.points_m, triangle);
        volume_m3 += area_vector(corners).dot(corners[0]) / 6;
    }
    return std::abs(volume_m3);
}

/// Plates are open and overlap, so their volume is summed from wedges about the Y axis.
float enclosed_volume_m3(const Soup& piece) {
    constexpr int slices = 24;
    constexpr int wedges = 48;
    const Box bounds = piece.tree.bounds();
    const float reach_m = bounds.min().norm() + bounds.max().norm();
    float sum_m2 = 0;
    for (int slice = 0; slice < slices; ++slice) {
        const Vec3 origin_m(0, bounds.min().y() + bounds.sizes().y() * (slice + 0.5F) / slices, 0);
        for (int wedge = 0; wedge < wedges; ++wedge) {
            const float angle_rad = 2 * pi * (wedge + 0.5F) / wedges;
            float wall_m = reach_m;
            piece.shape().pierce(origin_m, {std::sin(angle_rad), 0, std::cos(angle_rad)}, 0, reach_m,
                                 [&](const Spot& spot, float) { wall_m = std::min(wall_m, spot.distance_m); });
            if (wall_m < reach_m) sum_m2 += wall_m * wall_m;
        }
    }
    return sum_m2 * pi / wedges * bounds.sizes().y() / slices;
}

FitFigures measure_piece(const Shape& skin, const Slot& slot, Fit fit, const Mesh& mesh) {
    constexpr float tiles_along_slot = 4;
    FitFigures figures{mesh.triangles.size()};
    std::vector<Tile> tiles;
    for (const Triangle& triangle : mesh.triangles) {
        const Corners corners = corners_of(mesh.positions, triangle);
        const float longest_m = std::max((corners[1] - corners[0]).norm(), (corners[2] - corners[0]).norm());
        tiles.clear();
        append_tiles(corners, std::max(slot.size_m.maxCoeff(), longest_m) / tiles_along_slot, tiles);
        for (const Tile& tile : tiles) {
            const float area_m2 = area_of(corners) * std::abs(to_polygon(tile).share());
            figures.area_m2 += area_m2;
            figures.stand_off_m += area_m2 * skin.nearest(point_on(corners, middle_of(tile)), 1e6F).distance_m;
        }
    }
    if (figures.area_m2 > 0) figures.stand_off_m /= figures.area_m2;

    Soup piece;
    piece.add(mesh.positions, mesh.triangles);
    const Affine to_slot = slot.frame.inverse(Eigen::Isometry);
    for (Vec3& point_m : piece.points_m) point_m = to_slot * point_m;
    piece.build_tree();
    figures.litres = 1000 * (fit == Fit::uniform ? closed_volume_m3(piece) : enclosed_volume_m3(piece));
    return figures;
}

}  // namespace

std::vector<FitFigures> measure_pieces(const Character& body, std::span<const Slot> slots,
                                       std::span<const Placement> placements, std::span<const Part> parts) {
    const Posture rest = rest_posture(body.skeleton);
    Soup skin;
    for (const Part& part : body.parts) {
        if (part.role == Role::skin) skin.add(skin_mesh(part.mesh, rest), part.mesh.triangles);
    }
    skin.build_tree();
    std::vector<FitFigures> figures(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
        figures[i] =
            measure_piece(skin.shape(), find_slot(slots, placements[i].slot), placements[i].piece->fit, parts[i].mesh);
    return figures;
}

FitFigures total_of(std::span<const FitFigures> pieces) {
    FitFigures total;
    for (const FitFigures& piece : pieces) {
        total.triangles += piece.triangles;
        total.area_m2 += piece.area_m2;
        total.stand_off_m += piece.area_m2 * piece.stand_off_m;
        total.litres += piece.litres;
    }
    if (total.area_m2 > 0) total.stand_off_m /= total.area_m2;
    return total;
}

}  // namespace fitgate::armor
