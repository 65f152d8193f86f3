#include <numeric>

#include <fmt/format.h>

#include "qa/geometry/topology.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/outfit/assemble.h"
#include "tests/mutation/mutations.h"
#include "tests/support/harness.h"
#include "tests/support/mesh_edit.h"

namespace fitgate::testing {
namespace {

bool shuffle_meshes(Character& character, std::mt19937& random) {
    for (Part& part : character.parts) {
        Mesh& mesh = part.mesh;
        std::vector<std::uint32_t> order(mesh.triangles.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, random);
        mesh = select_triangles(mesh, order);
        order.resize(mesh.positions.size());
        std::iota(order.rbegin(), order.rend(), 0);
        renumber_vertices(mesh, order);
        for (Triangle& face : mesh.triangles) {
            face = {order[face[0]], order[face[1]], order[face[2]]};
            std::rotate(face.begin(), face.begin() + random() % 3, face.end());
        }
    }
    return true;
}

/// Turns the character about the vertical and carries it up to 10 m over the ground, on a new top node.
bool move_rigidly(Character& character, std::mt19937& random) {
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    const Transform place{{between(-7, 7), 0, between(-7, 7)},
                          Quat(Eigen::AngleAxisf(between(0, 2 * pi), Vec3::UnitY()))};
    for (Bone& bone : character.skeleton.bones) ++bone.parent;
    character.skeleton.bones.insert(character.skeleton.bones.begin(), {"place", no_bone, place, false});
    for (Part& part : character.parts) {
        for (Joint& joint : part.mesh.joints) ++joint.bone;
    }
    return true;
}

bool export_again(Character& character, std::mt19937& /*random*/) {
    for (Part& part : character.parts) shade_flat(part.mesh);
    const ScratchFolder folder;
    character = read_asset(folder.write("again.glb", encode_glb(character))).character;
    for (Part& part : character.parts) part.role = part.declared.role.value_or(part.role);
    return true;
}

/// The edges of one opening, as the mesh's vertices, and the face of each.
struct Hem {
    std::vector<std::array<std::uint32_t, 3>> edges;
    Vec3 middle = Vec3::Zero();
};

/// Those that are flat and round, as at a wrist or a waist.
std::vector<Hem> find_hems(const Mesh& mesh) {
    const WeldedMesh welded = weld(mesh, mesh.positions);
    const std::vector<Triangle> neighbours = find_neighbours(welded.triangles);
    DisjointSets loops(mesh.positions.size());
    std::vector<std::array<std::uint32_t, 3>> edges;
    for (std::size_t face = 0; face < neighbours.size(); ++face) {
        for (int side = 0; side < 3; ++side) {
            if (neighbours[face][side] != no_triangle) continue;
            edges.push_back({welded.vertices[welded.triangles[face][side]],
                             welded.vertices[welded.triangles[face][(side + 1) % 3]], welded.faces[face]});
            loops.unite(edges.back()[0], edges.back()[1]);
        }
    }
    std::map<std::uint32_t, Hem> by_loop;
    for (const auto& edge : edges) by_loop[loops.find(edge[0])].edges.push_back(edge);
    std::vector<Hem> hems;
    for (auto& entry : by_loop) {
        Hem& hem = entry.second;
        for (const auto& edge : hem.edges) hem.middle += mesh.positions[edge[0]] / static_cast<float>(hem.edges.size());
        Vec3 axis = Vec3::Zero();
        for (const auto& edge : hem.edges)
            axis += (mesh.positions[edge[0]] - hem.middle).cross(mesh.positions[edge[1]] - hem.middle);
        const auto is_flat = [&](const auto& edge) {
            return std::abs((mesh.positions[edge[0]] - hem.middle).normalized().dot(axis.normalized())) < 0.15F;
        };
        if (std::ranges::all_of(hem.edges, is_flat)) hems.push_back(hem);
    }
    return hems;
}

/// An armhole is flat too, but a cap on it would run along the ribs and not into the body, and no artist makes that.
bool goes_round_the_skin(const Hem& hem, const Mesh& mesh, const Character& character) {
    return std::ranges::all_of(hem.edges, [&](const auto& edge) {
        const Vec3& point = mesh.positions[edge[0]];
        float nearest_m = INFINITY;
        Vec3 normal = Vec3::Zero();
        for (const Part& part : character.parts) {
            for (std::size_t face = 0; part.role == Role::skin && face < part.mesh.triangles.size(); ++face) {
                const Corners corners = corners_of(part.mesh.positions, part.mesh.triangles[face]);
                const float distance_m = (point_on(corners, nearest_place(corners, point)) - point).norm();
                if (distance_m < nearest_m) std::tie(nearest_m, normal) = std::pair(distance_m, area_vector(corners));
            }
        }
        return normal.normalized().dot((point - hem.middle).normalized()) > 0.5F;
    });
}

/// Carries each hem this share of the way to its middle, through whatever is there.
bool turn_hems_in(Character& character, float share) {
    bool is_changed = false;
    for (Part& part : character.parts) {
        if (part.role != Role::garment) continue;
        Mesh& mesh = part.mesh;
        for (const Hem& hem : find_hems(mesh)) {
            if (!goes_round_the_skin(hem, mesh, character)) continue;
            std::vector<std::uint32_t> vertices(mesh.positions.size());
            std::iota(vertices.begin(), vertices.end(), 0);
            auto next = static_cast<std::uint32_t>(vertices.size());
            // The middle of a cap is one point, with one set of weights.
            for (const auto& edge : hem.edges) {
                const auto& like = share < 1 ? edge : std::array{hem.edges[0][0], hem.edges[0][0], edge[2]};
                vertices.insert(vertices.end(), {like[0], like[1]});
            }
            renumber_vertices(mesh, vertices);
            for (std::size_t added = next; added < vertices.size(); ++added)
                mesh.positions[added] += share * (hem.middle - mesh.positions[added]);
            for (const auto& [from, to, face] : hem.edges) {
                mesh.triangles.insert(mesh.triangles.end(), {{to, from, next}, {to, next, next + 1}});
                const std::uint32_t material = mesh.triangle_materials[face];
                mesh.triangle_materials.resize(mesh.triangles.size(), material);
                next += 2;
            }
            mesh.source_faces.clear();
            is_changed = true;
        }
    }
    return is_changed;
}

/// As a stranger's file has it: no role is declared, and no name says anything.
bool read_without_names(Character& character) {
    std::map<std::string, std::string> materials;
    for (std::size_t index = 0; index < character.parts.size(); ++index) {
        Part& part = character.parts[index];
        part.name = part.mesh_name = fmt::format("Object.{:03}", index);
        part.file = "stranger.glb";
        part.role = Role::garment;
        part.declared = {.allow_through = part.declared.allow_through};
        for (Material& material : part.mesh.materials)
            material.name = materials.try_emplace(material.name, fmt::format("材質{}", materials.size())).first->second;
    }
    character = assemble_outfit(std::array{Asset{"stranger.glb", character}}, {}).character;
    return true;
}

bool merge_meshes(Character& character, std::mt19937& /*random*/) {
    Part whole;
    for (const Part& part : character.parts) {
        if (!part.declared.allow_through) merge_into(whole.mesh, part.mesh);
    }
    std::erase_if(character.parts, [](const Part& part) { return !part.declared.allow_through; });
    character.parts.insert(character.parts.begin(), whole);
    return read_without_names(character);
}

}  // namespace

std::vector<Mutation> harmless_changes() {
    return {
        {"Vertices and faces reordered", false, true, shuffle_meshes},
        {"Turned and moved", false, false, move_rigidly},
        {"Flat-shaded and exported again", false, false, export_again},
        {"Hems capped", false, true, [](Character& character, std::mt19937&) { return turn_hems_in(character, 1); }},
        {"Hems turned in", false, true,
         [](Character& character, std::mt19937&) { return turn_hems_in(character, 0.4F); }},
        {"Parts renamed, nothing declared", false, true,
         [](Character& character, std::mt19937&) { return read_without_names(character); }},
        {"Meshes merged, nothing declared", false, true, merge_meshes},
    };
}

}  // namespace fitgate::testing
