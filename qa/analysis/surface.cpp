#include "qa/analysis/surface.h"

#include <algorithm>

#include "qa/analysis/wall.h"
#include "qa/geometry/parallel.h"
#include "qa/motion/skinning.h"

namespace fitgate {
namespace {

Surface weld_part(const Part& part, const Posture& rest) {
    const std::vector<Vec3> rest_m = skin_mesh(part.mesh, rest);
    WeldedMesh welded = weld(part.mesh, rest_m);
    Surface surface;
    for (const std::uint32_t vertex : welded.vertices) surface.rest_m.push_back(rest_m[vertex]);
    surface.vertices = std::move(welded.vertices);
    surface.triangles = std::move(welded.triangles);
    surface.faces = std::move(welded.faces);
    surface.wall_size = static_cast<std::uint32_t>(surface.triangles.size());
    return surface;
}

void lay_tiles(Surface& surface) {
    constexpr float tile_edge_m = 0.03F;
    // A part of absurd size gets coarser tiles, not millions of them.
    constexpr float most_tiles_across = 250;
    const float edge_m = std::max(tile_edge_m, surface.rest_tree.bounds().diagonal().norm() / most_tiles_across);
    surface.tile_starts.push_back(0);
    for (const Triangle& triangle : surface.wall()) {
        append_tiles(corners_of(surface.rest_m, triangle), edge_m, surface.tiles);
        surface.tile_starts.push_back(static_cast<std::uint32_t>(surface.tiles.size()));
    }
}

Soup gather_skin(const Character& character, std::span<const Surface> surfaces) {
    Soup skin;
    for (std::size_t part = 0; part < surfaces.size(); ++part) {
        if (character.parts[part].role == Role::skin) skin.add(surfaces[part].rest_m, surfaces[part].triangles);
    }
    return skin;
}

void describe_wall(Surface& surface, bool is_skin) {
    const std::vector<Vec3> skin_normals = is_skin ? std::vector<Vec3>() : find_wall(surface);
    surface.neighbours = find_neighbours(surface.wall());
    surface.rest_tree = BoxTree(surface.rest_m, surface.wall());
    surface.rest_lining_tree = BoxTree(surface.rest_m, surface.rest_lining().triangles);
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        surface.lies_along_skin.push_back(is_skin || surface.rest_wall().normal(triangle).dot(skin_normals[triangle]) >
                                                         running_alike);
    }
    if (!is_skin) surface.edges = find_edges(surface, skin_normals);
    surface.rest_edge_tree = BoxTree(surface.rest_m, surface.edges);
    lay_tiles(surface);
}

/// All else in a surface follows from these and its part.
auto outcome_of(const Surface& surface) {
    return std::tie(surface.triangles, surface.faces, surface.wall_size, surface.lies_along_skin, surface.edges);
}

}  // namespace

std::vector<Surface> make_surfaces(const Character& character, std::span<const Surface*> known) {
    const Posture rest = rest_posture(character.skeleton);
    const auto is_skin = [&](std::size_t part) { return character.parts[part].role == Role::skin; };
    std::vector<Surface> surfaces(character.parts.size());
    for_each_index(surfaces.size(), [&](std::size_t part) { surfaces[part] = weld_part(character.parts[part], rest); });

    Soup skin = gather_skin(character, surfaces);
    std::optional<RayScene> whole_skin;
    for_each_index(2, [&](std::size_t job) {
        if (job == 0) skin.build_tree();
        if (job == 1) whole_skin.emplace(skin.points_m, skin.triangles);
    });
    for_each_index(surfaces.size(), [&](std::size_t part) {
        if (is_skin(part)) wind_skin_outwards(surfaces[part], *whole_skin);
    });
    // Rewinding moves no triangle, so the tree still fits.
    skin.triangles = gather_skin(character, surfaces).triangles;

    for_each_index(surfaces.size(), [&](std::size_t part) {
        Surface& surface = surfaces[part];
        const Surface* const earlier = known.empty() ? nullptr : known[part];
        if (!is_skin(part)) surface.skin_normals = find_skin_normals(surface, skin.shape());
        if (earlier != nullptr &&
            (is_skin(part) ? surface.triangles == earlier->triangles : surface.skin_normals == earlier->skin_normals)) {
            surface = *earlier;
            return;
        }
        describe_wall(surface, is_skin(part));
        if (earlier != nullptr && outcome_of(surface) != outcome_of(*earlier)) known[part] = nullptr;
    });
    return surfaces;
}

}  // namespace fitgate
