#include "tests/support/mesh_edit.h"

#include "qa/model/gather.h"

namespace fitgate::testing {

void renumber_vertices(Mesh& mesh, std::span<const std::uint32_t> old_vertices) {
    const Mesh old = mesh;
    const auto renumber = [&](auto&... values) { ((values = gather(values, old_vertices)), ...); };
    renumber(mesh.positions, mesh.normals, mesh.uvs, mesh.second_uvs, mesh.colours, mesh.source_vertices);
    for (MorphTarget& morph : mesh.morphs) renumber(morph.offsets);
    mesh.influences.clear();
    mesh.influence_starts = {0};
    for (const std::uint32_t vertex : old_vertices) append_influences(mesh, old.influences_of(vertex));
}

void shade_flat(Mesh& mesh) {
    std::vector<std::uint32_t> corners;
    std::vector<Vec3> normals;
    for (Triangle& face : mesh.triangles) {
        normals.resize(
            normals.size() + 3,
            area_vector({mesh.positions[face[0]], mesh.positions[face[1]], mesh.positions[face[2]]}).normalized());
        for (std::uint32_t& vertex : face) {
            corners.push_back(vertex);
            vertex = static_cast<std::uint32_t>(corners.size() - 1);
        }
    }
    renumber_vertices(mesh, corners);
    mesh.normals = normals;
}

void edit_influences(Mesh& mesh, const std::function<void(std::size_t, std::vector<Influence>&)>& edit) {
    const Mesh old = mesh;
    mesh.influences.clear();
    mesh.influence_starts = {0};
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        std::vector<Influence> influences(old.influences_of(vertex).begin(), old.influences_of(vertex).end());
        edit(vertex, influences);
        append_influences(mesh, influences);
    }
}

void merge_into(Mesh& mesh, const Mesh& other) {
    const auto first_vertex = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::size_t vertex = 0; vertex < other.positions.size(); ++vertex) {
        Vec3& position = mesh.positions.emplace_back(other.positions[vertex]);
        for (const MorphTarget& morph : other.morphs) position += morph.rest_weight * morph.offsets[vertex];
        std::vector<Influence> influences;
        for (const Influence& influence : other.influences_of(vertex))
            influences.push_back({influence.joint + static_cast<std::uint32_t>(mesh.joints.size()), influence.weight});
        append_influences(mesh, influences);
    }
    for (const auto& [a, b, c] : other.triangles)
        mesh.triangles.push_back({first_vertex + a, first_vertex + b, first_vertex + c});
    for (const std::uint32_t material : other.triangle_materials)
        mesh.triangle_materials.push_back(material + mesh.materials.size());
    mesh.materials.insert(mesh.materials.end(), other.materials.begin(), other.materials.end());
    mesh.joints.insert(mesh.joints.end(), other.joints.begin(), other.joints.end());
}

}  // namespace fitgate::testing
