#include "qa/tailor/mesh_transform.h"

#include <meshoptimizer.h>

#include "qa/geometry/topology.h"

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
        Affine blend(Eigen::Matrix4f::Zero());
        for (const Influence& influence : mesh.influences_of(vertex))
            blend.matrix() += influence.weight * palette[influence.joint].matrix();
        return blend;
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

Mesh as_one_mesh(Character model, const Affine& transform) {
    const std::vector<Affine> rest = rest_world_transforms(model.skeleton);
    Mesh whole;
    for (Part& part : model.parts) {
        Mesh& mesh = part.mesh;
        bake_to_world(mesh, rest);
        transform_mesh(mesh, transform);
        if (mesh.normals.empty()) set_smooth_normals(mesh);
        const auto first = static_cast<std::uint32_t>(whole.positions.size());
        const auto append = [&]<class Value>(std::vector<Value>& all, const std::vector<Value>& more,
                                             const Value& filler) {
            if (all.empty() && more.empty()) return;
            all.resize(first, filler);
            all.insert(all.end(), more.begin(), more.end());
            all.resize(first + mesh.positions.size(), filler);
        };
        append(whole.positions, mesh.positions, Vec3(Vec3::Zero()));
        append(whole.normals, mesh.normals, Vec3(Vec3::UnitY()));
        append(whole.uvs, mesh.uvs, Vec2(Vec2::Zero()));
        append(whole.colours, mesh.colours, Vec4(Vec4::Ones()));
        for (const auto& [a, b, c] : mesh.triangles) whole.triangles.push_back({first + a, first + b, first + c});
        for (const std::uint32_t material : mesh.triangle_materials)
            whole.triangle_materials.push_back(material + whole.materials.size());
        whole.materials.insert(whole.materials.end(), mesh.materials.begin(), mesh.materials.end());
    }
    return whole;
}

}  // namespace fitgate
