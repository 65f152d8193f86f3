#include "qa/analysis/surface.h"

#include <algorithm>

#include "qa/analysis/wall.h"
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

}  // namespace

std::vector<Surface> make_surfaces(const Character& character) {
    const Posture rest = rest_posture(character.skeleton);
    std::vector<Surface> surfaces;
    for (const Part& part : character.parts) surfaces.push_back(weld_part(part, rest));

    {
        const Soup unwound = gather_skin(character, surfaces);
        const RayScene whole_skin(unwound.points_m, unwound.triangles);
        for (std::size_t part = 0; part < surfaces.size(); ++part) {
            if (character.parts[part].role == Role::skin) wind_skin_outwards(surfaces[part], whole_skin);
        }
    }
    Soup skin = gather_skin(character, surfaces);
    skin.build_tree();
    for (std::size_t part = 0; part < surfaces.size(); ++part) {
        Surface& surface = surfaces[part];
        const bool is_skin = character.parts[part].role == Role::skin;
        const std::vector<Vec3> skin_normals = is_skin ? std::vector<Vec3>() : find_wall(surface, skin.shape());
        surface.neighbours = find_neighbours(surface.wall());
        surface.rest_tree = BoxTree(surface.rest_m, surface.wall());
        for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
            surface.lies_along_skin.push_back(
                is_skin || surface.rest_wall().normal(triangle).dot(skin_normals[triangle]) > running_alike);
        }
        if (!is_skin) surface.edges = find_edges(surface, skin_normals);
        surface.rest_edge_tree = BoxTree(surface.rest_m, surface.edges);
        lay_tiles(surface);
    }
    return surfaces;
}

}  // namespace fitgate
