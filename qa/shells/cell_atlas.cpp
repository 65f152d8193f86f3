#include "qa/shells/cell_atlas.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "qa/geometry/points.h"
#include "qa/geometry/triangle.h"
#include "qa/model/gather.h"
#include "qa/shells/body_zones.h"

namespace fitgate::shell {

Mesh lay_out_in_cells(const Mesh& mesh, std::span<const std::uint32_t> cell_of_face, int cells_across,
                      const std::optional<Box>& logo_m) {
    // Filtering must not reach into the next cell.
    constexpr float gutter = 0.06F;
    const Box bounds = box_around(mesh.positions);
    const auto seen_from_front = [](const Vec3& point, const Box& box) {
        const Vec3 share = (point - box.min()).cwiseQuotient(box.sizes().cwiseMax(1e-6F));
        return Vec2(share.x(), 1 - share.y());
    };
    Mesh laid{.materials = {mesh.materials.at(0)}, .joints = mesh.joints};
    std::vector<std::uint32_t> sources;
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, std::uint32_t> known;
    for (std::size_t face = 0; face < mesh.triangles.size(); ++face) {
        const Corners corners = corners_of(mesh.positions, mesh.triangles[face]);
        const bool takes_logo = logo_m && area_vector(corners).z() > 0 && centre_of(corners).z() > logo_m->min().z();
        const auto cell = static_cast<int>(cell_of_face[face]);
        Triangle triangle = mesh.triangles[face];
        for (std::uint32_t& vertex : triangle) {
            const auto [entry, is_new] = known.try_emplace({vertex, cell, takes_logo}, sources.size());
            if (is_new) {
                sources.push_back(vertex);
                const Vec3& position = mesh.positions[vertex];
                const Vec2 own = mesh.uvs.empty() ? seen_from_front(position, bounds) : mesh.uvs[vertex];
                const Vec2 inset = Vec2::Constant(gutter) + (1 - 2 * gutter) * own.cwiseMax(0).cwiseMin(1);
                const int row = cell / cells_across;
                laid.uvs.emplace_back(
                    cells_across == 1 ? own : Vec2((Vec2(cell % cells_across, row) + inset) / cells_across));
                if (logo_m) laid.second_uvs.push_back(takes_logo ? seen_from_front(position, *logo_m) : Vec2(-1, -1));
                append_influences(laid, mesh.influences_of(vertex));
            }
            vertex = entry->second;
        }
        laid.triangles.push_back(triangle);
    }
    laid.triangle_materials.assign(laid.triangles.size(), 0);
    laid.positions = gather(mesh.positions, sources);
    laid.normals = gather(mesh.normals, sources);
    for (const MorphTarget& morph : mesh.morphs)
        laid.morphs.push_back({morph.name, morph.rest_weight, gather(morph.offsets, sources), {}, morph.response});
    return laid;
}

Image paint_cells(std::span<const Rgba> colours, int cells_across, int size_px) {
    Image image(size_px, size_px);
    for (int y = 0; y < size_px; ++y) {
        for (int x = 0; x < size_px; ++x) {
            const std::size_t cell = y * cells_across / size_px * cells_across + x * cells_across / size_px;
            image.at(x, y) = colours[std::min(cell, colours.size() - 1)];
        }
    }
    return image;
}

Rgba mask_colour(std::size_t region, std::size_t region_count) {
    constexpr std::array<Rgba, 4> channels{{{255, 0, 0, 0}, {0, 255, 0, 0}, {0, 0, 255, 0}, {0, 0, 0, 255}}};
    return region_count == 1 ? Rgba{255, 255, 255} : channels.at(region);
}

Box logo_place(const Skeleton& skeleton) {
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    const std::vector<segments::Place> places = segments::places_of_bones(skeleton);
    Box shoulders;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        if (places[bone].zone == segments::Zone::arm_upper && parent != no_bone &&
            places[parent].zone != places[bone].zone)
            shoulders.extend(world[bone].translation());
    }
    const float side_m = 0.3F * shoulders.sizes().x();
    const Vec3 middle = shoulders.center() - Vec3(0, 0.9F * side_m, 0);
    return {middle - Vec3(side_m / 2, side_m / 2, 0), middle + Vec3(side_m / 2, side_m / 2, 1)};
}

}  // namespace fitgate::shell
