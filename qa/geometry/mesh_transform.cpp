#include "qa/geometry/mesh_transform.h"

#include <meshoptimizer.h>

#include "qa/geometry/topology.h"
#include "qa/model/influences.h"

namespace fitgate {
namespace {

template <class TransformOf>
void transform_vertices(Mesh& mesh, TransformOf transform_of) {
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const Affine& transform = transform_of(vertex);
        mesh.positions[vertex] = transform * mesh.positions[vertex];
        for (MorphTarget& morph : mesh.morphs) morph.offsets[vertex] = transform.linear() * morph.offsets[vertex];
        if (mesh.normals.empty()) continue;
        const Vec3 normal = (transform.linear().inverse().transpose() * mesh.normals[vertex]).stableNormalized();
        mesh.normals[vertex] = normal.allFinite() && !normal.isZero() ? normal : Vec3::UnitY();
    }
    if (mesh.positions.empty() || transform_of(0).linear().determinant() >= 0) return;
    for (Triangle& triangle : mesh.triangles) flip(triangle);
}

}  // namespace

void transform_mesh(Mesh& mesh, const Affine& transform) {
    transform_vertices(mesh, [&](std::size_t) -> const Affine& { return transform; });
}

void bake_to_world(Mesh& mesh, std::span<const Affine> world) {
    std::vector<Affine> palette;
    palette.reserve(mesh.joints.size());
    for (const Joint& joint : mesh.joints) palette.push_back(world[joint.bone] * joint.inverse_bind);
    transform_vertices(mesh, [&](std::size_t vertex) {
        return blended_transform(mesh, vertex, [&](std::uint32_t joint) -> const Affine& { return palette[joint]; });
    });
}

void set_smooth_normals(Mesh& mesh) {
    std::vector<std::uint32_t> places(mesh.positions.size());
    meshopt_generateVertexRemap(places.data(), nullptr, places.size(), mesh.positions.data(), places.size(),
                                sizeof(Vec3));
    std::vector<Vec3> at_vertex(places.size(), Vec3::Zero());
    std::vector<Vec3> at_place(places.size(), Vec3::Zero());
    for (const Triangle& triangle : mesh.triangles) {
        const Vec3 normal = area_vector(corners_of(mesh.positions, triangle));
        for (const std::uint32_t vertex : triangle) {
            at_vertex[vertex] += normal;
            at_place[places[vertex]] += normal;
        }
    }
    constexpr float cos_crease = 0.7F;
    mesh.normals.clear();
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
        const Vec3 own = at_vertex[vertex].stableNormalized();
        const Vec3 shared = at_place[places[vertex]].stableNormalized();
        mesh.normals.push_back(own.dot(shared) > cos_crease ? shared : own.isZero() ? Vec3::UnitY() : own);
    }
}

}  // namespace fitgate
