#include "qa/model/mesh.h"

#include <algorithm>
#include <numeric>

#include "qa/model/gather.h"

namespace fitgate {
namespace {

/// Numbers the indices that are in use from 0, in their old order.
struct Renumbering {
    explicit Renumbering(std::size_t count) : new_of_old(count, 0) {}
    void use(std::uint32_t index) { new_of_old[index] = 1; }
    void finish() {
        for (std::uint32_t index = 0; index < new_of_old.size(); ++index) {
            if (new_of_old[index] == 0) continue;
            new_of_old[index] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(index);
        }
    }
    std::vector<std::uint32_t> new_of_old;
    std::vector<std::uint32_t> kept;
};

}  // namespace

bool append_influences(Mesh& mesh, std::span<const Influence> influences) {
    const auto start = static_cast<std::ptrdiff_t>(mesh.influences.size());
    float total = 0;
    for (const Influence& influence : influences) {
        if (!(influence.weight > 0)) continue;
        total += influence.weight;
        const auto same = std::find_if(mesh.influences.begin() + start, mesh.influences.end(),
                                       [&](const Influence& other) { return other.joint == influence.joint; });
        if (same == mesh.influences.end()) {
            mesh.influences.push_back(influence);
        } else {
            same->weight += influence.weight;
        }
    }
    if (total == 0) return false;
    const std::span added(mesh.influences.begin() + start, mesh.influences.end());
    for (Influence& influence : added) influence.weight /= total;
    std::sort(added.begin(), added.end(), [](const Influence& a, const Influence& b) {
        return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
    });
    mesh.influence_starts.push_back(static_cast<std::uint32_t>(mesh.influences.size()));
    return true;
}

void bind_rigidly(Mesh& mesh, const Joint& joint) {
    mesh.joints = {joint};
    mesh.influences.assign(mesh.positions.size(), {0, 1});
    mesh.influence_starts.resize(mesh.positions.size() + 1);
    std::iota(mesh.influence_starts.begin(), mesh.influence_starts.end(), 0);
}

Mesh select_triangles(const Mesh& mesh, std::span<const std::uint32_t> triangles) {
    Mesh picked;
    picked.triangles = gather(mesh.triangles, triangles);
    picked.triangle_materials = gather(mesh.triangle_materials, triangles);
    picked.source_faces = gather(mesh.source_faces, triangles);

    Renumbering materials(mesh.materials.size());
    for (const std::uint32_t material : picked.triangle_materials) materials.use(material);
    materials.finish();
    for (std::uint32_t& material : picked.triangle_materials) material = materials.new_of_old[material];
    picked.materials = gather(mesh.materials, materials.kept);

    Renumbering vertices(mesh.positions.size());
    for (const Triangle& triangle : picked.triangles) {
        for (const std::uint32_t vertex : triangle) vertices.use(vertex);
    }
    vertices.finish();
    for (Triangle& triangle : picked.triangles) {
        for (std::uint32_t& vertex : triangle) vertex = vertices.new_of_old[vertex];
    }
    picked.positions = gather(mesh.positions, vertices.kept);
    picked.normals = gather(mesh.normals, vertices.kept);
    picked.uvs = gather(mesh.uvs, vertices.kept);
    picked.second_uvs = gather(mesh.second_uvs, vertices.kept);
    picked.colours = gather(mesh.colours, vertices.kept);
    picked.source_vertices = gather(mesh.source_vertices, vertices.kept);
    for (const MorphTarget& morph : mesh.morphs) {
        picked.morphs.push_back(
            {morph.name, morph.rest_weight, gather(morph.offsets, vertices.kept), morph.channel, morph.response});
    }
    picked.joints = mesh.joints;
    picked.dual_quaternion_shares = mesh.dual_quaternion_shares;
    for (const std::uint32_t vertex : vertices.kept) {
        for (const Influence& influence : mesh.influences_of(vertex)) picked.influences.push_back(influence);
        picked.influence_starts.push_back(static_cast<std::uint32_t>(picked.influences.size()));
    }
    return picked;
}

}  // namespace fitgate
