#include "qa/analysis/rest/sidedness.h"

#include <algorithm>

#include "qa/geometry/point_grid.h"

namespace fitgate {

std::vector<bool> find_inside_out(const Surface& surface, const Mesh& mesh, const Posture& rest) {
    std::vector<bool> is_inside_out(surface.wall_size, false);
    if (std::ranges::all_of(mesh.materials, &Material::double_sided)) return is_inside_out;

    const std::vector<Vec3> rest_m = skin_mesh(mesh, rest);
    const auto is_drawn_towards = [&](std::uint32_t face, const Vec3& outward) {
        // Engines reverse the winding under a mirror.
        const Joint& joint = mesh.joints[mesh.influences_of(mesh.triangles[face][0])[0].joint];
        const float handedness = (rest.world[joint.bone].linear() * joint.inverse_bind.linear()).determinant();
        return mesh.materials[mesh.triangle_materials[face]].double_sided ||
               (handedness < 0) == (area_vector(corners_of(rest_m, mesh.triangles[face])).dot(outward) < 0);
    };
    const auto outward_of = [&](std::uint32_t triangle) {
        return area_vector(corners_of(surface.rest_m, surface.triangles[triangle]));
    };
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle)
        is_inside_out[triangle] = !is_drawn_towards(surface.faces[triangle], outward_of(triangle));
    if (std::ranges::count(is_inside_out, true) == 0) return is_inside_out;

    // Artists give a sheet its back by repeating it, reversed, and welding keeps only one of the two.
    PointGrid grid(surface.wall_size + mesh.triangles.size(), 1e-3F * surface.tolerances.size);
    for (std::uint32_t triangle = 0; triangle < surface.wall_size; ++triangle) {
        if (!is_inside_out[triangle]) continue;
        grid.find_or_add(centre_of(corners_of(surface.rest_m, surface.triangles[triangle])), triangle,
                         [](std::uint32_t) { return false; });
    }
    for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
        grid.find_or_add(centre_of(corners_of(rest_m, mesh.triangles[face])), no_triangle, [&](std::uint32_t twin) {
            if (is_drawn_towards(face, outward_of(twin))) is_inside_out[twin] = false;
            return false;
        });
    }
    return is_inside_out;
}

}  // namespace fitgate
