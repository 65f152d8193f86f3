#include "qa/report/pictures/marked_scene.h"

#include <algorithm>
#include <limits>

#include "qa/geometry/triangle.h"
#include "qa/io/glb_writer.h"
#include "qa/raster/shading.h"
#include "qa/report/pictures/fault_picture.h"

namespace fitgate {
namespace {

void paint_plainly(Part& part, const Finding& finding) {
    const Vec4 colour = to_linear(colour_in_fault(part, finding)).homogeneous();
    Mesh& mesh = part.mesh;
    mesh.colours.assign(mesh.positions.size(), colour);
    mesh.materials = {{.name = "vertex colours", .double_sided = true}};
    mesh.triangle_materials.assign(mesh.triangles.size(), 0);
    mesh.normals.clear();
    mesh.uvs.clear();
    mesh.second_uvs.clear();
}

/// Marks are pieces of the gate's own surfaces, so the mesh's triangles are found by where they lie.
void paint_fault(Mesh& mesh, const Posture& posture, std::span<const Vec3> spots_m) {
    const std::vector<Vec3> points = skin_mesh(mesh, posture);
    std::vector<Box> boxes(mesh.triangles.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        for (const std::uint32_t vertex : mesh.triangles[i]) boxes[i].extend(points[vertex]);
    }
    for (const Vec3& spot : spots_m) {
        float least = std::numeric_limits<float>::infinity();
        std::size_t nearest = 0;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            if (boxes[i].squaredExteriorDistance(spot) >= least) continue;
            const Corners corners = corners_of(points, mesh.triangles[i]);
            const float squared_distance = (point_on(corners, nearest_place(corners, spot)) - spot).squaredNorm();
            if (!(squared_distance < least)) continue;
            least = squared_distance;
            nearest = i;
        }
        for (const std::uint32_t vertex : mesh.triangles[nearest]) mesh.colours[vertex] = {1, 0, 0, 1};
    }
}

}  // namespace

std::string marked_glb(const Character& character, const Clip& clip, const Posture& posture, const Finding& finding,
                       std::span<const Corners> marks) {
    Character marked = character;
    std::erase_if(marked.parts, [](const Part& part) { return part.declared.culled || part.mesh.triangles.empty(); });
    for (Part& part : marked.parts) paint_plainly(part, finding);

    constexpr std::size_t most_spots = 2000;
    std::vector<Vec3> spots_m{finding.position_m};
    for (std::size_t i = 0; i < marks.size(); i += marks.size() / most_spots + 1)
        spots_m.push_back(centre_of(marks[i]));
    // What shows through is the inner part; where that is culled or missing, the fault is the outer one's.
    for (const std::string& name : {finding.inner, finding.outer}) {
        const auto part = std::find_if(marked.parts.begin(), marked.parts.end(),
                                       [&](const Part& known) { return known.name == name; });
        if (part == marked.parts.end()) continue;
        paint_fault(part->mesh, posture, spots_m);
        break;
    }

    Bone marker{"fault", find_bone(character.skeleton, finding.bone), {finding.position_m}, false};
    if (marker.parent != no_bone) marker.rest.translation = posture.world[marker.parent].inverse() * finding.position_m;
    marked.skeleton.bones.push_back(marker);
    return encode_glb(marked, {&clip, 1});
}

}  // namespace fitgate
