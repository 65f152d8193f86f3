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

}  // namespace fitgate::testing
