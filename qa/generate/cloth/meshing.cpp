#include <algorithm>
#include <limits>

#include "qa/generate/cloth/sheet.h"

namespace fitgate::gen {
namespace {

/// Cuts leave corners in the middle of straight edges, so ears are chosen that leave no triangle without area.
/// A plain quad always splits from its first corner, as the layers over and under it do.
void triangulate(Face face, std::span<const Vec3> positions, std::span<Triangle> triangles) {
    const auto ear = [&](int corner) {
        return Triangle{face.corners[(corner + face.size - 1) % face.size], face.corners[corner], face.after(corner)};
    };
    const auto plumpness = [&](int corner) {
        const Triangle points = ear(corner % face.size);
        const Vec3 a = positions[points[1]] - positions[points[0]];
        const Vec3 b = positions[points[2]] - positions[points[1]];
        return a.cross(b).squaredNorm() / (a.squaredNorm() * b.squaredNorm() + std::numeric_limits<float>::min());
    };
    constexpr float straight = 0.002F;
    std::size_t made = 0;
    while (face.size > 3) {
        int best = 1;
        if (face.size == 4) {
            if (std::min(plumpness(1), plumpness(3)) < straight) best = 0;
        } else {
            float shortest = std::numeric_limits<float>::max();
            for (int corner = 0; corner < face.size; ++corner) {
                const Triangle points = ear(corner);
                const float diagonal = (positions[points[0]] - positions[points[2]]).squaredNorm();
                if (diagonal >= shortest || plumpness(corner) < straight) continue;
                shortest = diagonal;
                best = corner;
            }
        }
        triangles[made++] = ear(best);
        std::shift_left(face.corners.begin() + best, face.corners.begin() + face.size--, 1);
    }
    triangles[made] = ear(1);
}

}  // namespace

Mesh to_mesh(const Sheet& sheet, std::span<const Material> materials, std::span<const Affine> inverse_binds) {
    Mesh mesh;
    mesh.positions.reserve(sheet.points.size());
    mesh.influences.reserve(3 * sheet.points.size());
    mesh.influence_starts.reserve(sheet.points.size() + 1);
    std::vector<int> joint_of_bone(inverse_binds.size(), -1);
    for (const Point& point : sheet.points) {
        mesh.positions.push_back(point.position_m());
        std::array<Influence, 4> influences{};
        std::size_t count = 0;
        for (const Pull& pull : point.weights) {
            if (pull.weight <= 0) continue;
            int& joint = joint_of_bone[pull.bone];
            if (joint < 0) {
                joint = static_cast<int>(mesh.joints.size());
                mesh.joints.push_back({pull.bone, inverse_binds[pull.bone]});
            }
            influences[count++] = {static_cast<std::uint32_t>(joint), pull.weight};
        }
        append_influences(mesh, std::span(influences).first(count));
    }

    std::array<std::size_t, zone_count> counts{};
    for (const Face& face : sheet.faces) counts[static_cast<std::size_t>(face.zone)] += face.size - 2;
    std::array<std::size_t, zone_count> next{};
    for (std::size_t zone = 0; zone < zone_count; ++zone) {
        if (counts[zone] == 0) continue;
        next[zone] = mesh.triangle_materials.size();
        mesh.triangle_materials.resize(next[zone] + counts[zone], static_cast<std::uint32_t>(mesh.materials.size()));
        mesh.materials.push_back(materials[zone]);
    }
    mesh.triangles.resize(mesh.triangle_materials.size());
    for (const Face& face : sheet.faces) {
        std::size_t& first = next[static_cast<std::size_t>(face.zone)];
        triangulate(face, mesh.positions, std::span(mesh.triangles).subspan(first));
        first += face.size - 2;
    }
    return mesh;
}

}  // namespace fitgate::gen
