#include "qa/analysis/rest/surface.h"

#include <algorithm>

#include "qa/analysis/rest/sidedness.h"
#include "qa/analysis/rest/wall.h"
#include "qa/geometry/parallel.h"
#include "qa/motion/skinning.h"

namespace fitgate {
namespace {

Surface weld_part(const Part& part, const Posture& rest, const Tolerances& tolerances) {
    const std::vector<Vec3> rest_m = skin_mesh(part.mesh, rest);
    WeldedMesh welded = weld(part.mesh, rest_m);
    Surface surface{tolerances};
    for (const std::uint32_t vertex : welded.vertices) surface.rest_m.push_back(rest_m[vertex]);
    surface.vertices = std::move(welded.vertices);
    surface.triangles = std::move(welded.triangles);
    surface.faces = std::move(welded.faces);
    surface.wall_size = static_cast<std::uint32_t>(surface.triangles.size());
    return surface;
}

void lay_tiles(Surface& surface) {
    // A part of absurd size gets coarser tiles, not millions of them.
    constexpr float most_tiles_across = 250;
    const float edge_m =
        std::max(surface.tolerances.tile_m, surface.rest_tree.bounds().diagonal().norm() / most_tiles_across);
    surface.tile_starts.push_back(0);
    for (const Triangle& triangle : surface.wall()) {
        append_tiles(corners_of(surface.rest_m, triangle), edge_m, surface.tiles);
        surface.tile_starts.push_back(static_cast<std::uint32_t>(surface.tiles.size()));
    }
}

Soup gather_skin(const Character& character, std::span<const Surface> surfaces) {
    Soup skin;
    for (std::size_t part = 0; part < surfaces.size(); ++part) {
        if (kind_of(character.parts[part]) == Kind::skin) skin.add(surfaces[part].rest_m, surfaces[part].triangles);
    }
    return skin;
}

std::vector<bool> find_studs(const Surface& surface) {
    DisjointSets pieces(surface.rest_m.size());
    for (const auto& [a, b, c] : surface.triangles) {
        pieces.unite(a, b);
        pieces.unite(a, c);
    }
    std::vector<Box> boxes(surface.rest_m.size());
    for (std::uint32_t point = 0; point < boxes.size(); ++point)
        boxes[pieces.find(point)].extend(surface.rest_m[point]);
    std::vector<bool> is_stud;
    for (const Triangle& triangle : surface.wall())
        is_stud.push_back(boxes[pieces.find(triangle[0])].sizes().maxCoeff() <= surface.tolerances.stud_m);
    return is_stud;
}

void describe_wall(Surface& surface, const Part& part, const Posture& rest) {
    const bool is_skin = part.role == Role::skin;
    const std::vector<Vec3> skin_normals = is_skin ? std::vector<Vec3>() : find_wall(surface);
    surface.neighbours = find_neighbours(surface.wall());
    surface.rest_tree = BoxTree(surface.rest_m, surface.wall());
    surface.rest_lining_tree = BoxTree(surface.rest_m, surface.rest_lining().triangles);
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        surface.lies_along_skin.push_back(is_skin || surface.rest_wall().normal(triangle).dot(skin_normals[triangle]) >
                                                         running_alike);
    }
    surface.is_stud = is_skin ? std::vector(surface.wall_size, false) : find_studs(surface);
    surface.is_inside_out = find_inside_out(surface, part.mesh, rest);
    if (!is_skin) surface.edges = find_edges(surface, skin_normals);
    surface.rest_edge_tree = BoxTree(surface.rest_m, surface.edges);
    lay_tiles(surface);
}

/// All else in a surface follows from these and its part.
auto outcome_of(const Surface& surface) {
    return std::tie(surface.triangles, surface.faces, surface.wall_size, surface.lies_along_skin, surface.edges);
}

}  // namespace

std::vector<Surface> make_surfaces(const Character& character, const Landmarks& landmarks, const Tolerances& tolerances,
                                   std::span<const Surface*> known) {
    const Posture rest = rest_posture(character.skeleton);
    const auto is_skin = [&](std::size_t part) { return character.parts[part].role == Role::skin; };
    std::vector<Surface> surfaces(character.parts.size());
    for_each_index(surfaces.size(),
                   [&](std::size_t part) { surfaces[part] = weld_part(character.parts[part], rest, tolerances); });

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
        if (!is_skin(part)) surface.skin_normals = find_skin_normals(surface, skin.shape(), landmarks);
        if (earlier != nullptr &&
            (is_skin(part) ? surface.triangles == earlier->triangles : surface.skin_normals == earlier->skin_normals)) {
            surface = *earlier;
            return;
        }
        describe_wall(surface, character.parts[part], rest);
        if (earlier != nullptr && outcome_of(surface) != outcome_of(*earlier)) known[part] = nullptr;
    });
    return surfaces;
}

}  // namespace fitgate
