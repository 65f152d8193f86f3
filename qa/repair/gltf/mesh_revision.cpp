#include <algorithm>

#include <fmt/format.h>

#include "qa/repair/gltf/detail/gltf_mesh_revision.h"
#include "qa/repair/mend/reshape.h"

namespace fitgate {
namespace {

/// Where a primitive's vertices and faces are in the mesh that the reader makes of them all.
struct PrimitiveRange {
    std::size_t primitive;
    std::uint32_t first_vertex;
    std::uint32_t vertex_count;

    template <class Value>
    std::vector<Value> of(const std::vector<Value>& values) const {
        return {values.begin() + first_vertex, values.begin() + first_vertex + vertex_count};
    }
    bool holds(const Triangle& face) const { return face[0] - first_vertex < vertex_count; }
};

std::vector<PrimitiveRange> primitive_ranges(const tinygltf::Model& model, int mesh) {
    std::vector<PrimitiveRange> ranges;
    std::uint32_t first = 0;
    for (std::size_t i = 0; i < model.meshes[mesh].primitives.size(); ++i) {
        const tinygltf::Primitive& primitive = model.meshes[mesh].primitives[i];
        if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) continue;
        const auto count = static_cast<std::uint32_t>(model.accessors[primitive.attributes.at("POSITION")].count);
        ranges.push_back({i, first, count});
        first += count;
    }
    return ranges;
}

bool has_same_influences(const Mesh& before, const Mesh& after, const PrimitiveRange& range) {
    const auto is_same = [](const Influence& a, const Influence& b) {
        return a.joint == b.joint && a.weight == b.weight;
    };
    for (std::uint32_t vertex = range.first_vertex; vertex < range.first_vertex + range.vertex_count; ++vertex) {
        if (!std::ranges::equal(before.influences_of(vertex), after.influences_of(vertex), is_same)) return false;
    }
    return true;
}

void replace_influences(const Mesh& mesh, const PrimitiveRange& range, GlbBuilder& glb, nlohmann::json& attributes) {
    for (int set = 0; attributes.erase(fmt::format("JOINTS_{}", set)) > 0; ++set)
        attributes.erase(fmt::format("WEIGHTS_{}", set));
    Mesh piece;
    piece.positions.resize(range.vertex_count);
    for (std::uint32_t vertex = 0; vertex < range.vertex_count; ++vertex)
        append_influences(piece, mesh.influences_of(range.first_vertex + vertex));
    write_influences(piece, glb, attributes);
}

/// Tangents are turned with the surface, and made square to the new normals again.
std::vector<Vec4> turned_tangents(std::vector<Vec4> tangents, std::span<const Quat> turns,
                                  std::span<const Vec3> normals) {
    for (std::size_t i = 0; i < std::min(tangents.size(), turns.size()); ++i) {
        const Vec3 turned = turns[i] * Vec3(tangents[i].head<3>());
        const Vec3 square = turned - turned.dot(normals[i]) * normals[i];
        tangents[i].head<3>() = (square.isZero() ? turned : square).normalized();
    }
    return tangents;
}

}  // namespace

void revise_vertices(GltfCopy& copy, int number, const Mesh& before, const Mesh& after, nlohmann::json& mesh) {
    constexpr GlbBuilder::Use use = GlbBuilder::Use::vertices;
    const tinygltf::Model& model = copy.document().model;
    GlbBuilder& glb = copy.glb();
    const std::vector<Quat> turns = repair::turns_between(before, after.positions);
    for (const PrimitiveRange& range : primitive_ranges(model, number)) {
        nlohmann::json& primitive = mesh["primitives"][range.primitive];
        nlohmann::json& attributes = primitive["attributes"];
        if (range.of(before.positions) != range.of(after.positions))
            attributes["POSITION"] = glb.add_vectors(range.of(after.positions), use, true);
        if (attributes.contains("NORMAL") && range.of(before.normals) != range.of(after.normals)) {
            std::vector<Vec3> normals = range.of(after.normals);
            // Quantised normals are only roughly of unit length, which floats may not be.
            for (Vec3& normal : normals) {
                if (std::abs(normal.norm() - 1) > 1e-4F) normal.normalize();
            }
            attributes["NORMAL"] = glb.add_vectors(normals, use);
            if (attributes.contains("TANGENT")) {
                attributes["TANGENT"] = glb.add_vectors(
                    turned_tangents(read_vectors<Vec4>(model, attributes["TANGENT"]), range.of(turns), normals), use);
            }
        }
        if (!has_same_influences(before, after, range)) replace_influences(after, range, glb, attributes);
        const std::size_t target_count = model.meshes[number].primitives[range.primitive].targets.size();
        for (std::size_t i = 0; i < std::min(target_count, after.morphs.size()); ++i) {
            const std::vector<Vec3> offsets = range.of(after.morphs[i].offsets);
            if (offsets != range.of(before.morphs[i].offsets))
                primitive["targets"][i]["POSITION"] = glb.add_vectors(offsets, use, true);
        }
        if (after.morphs.size() > before.morphs.size())
            primitive["targets"].push_back(
                {{"POSITION", glb.add_vectors(range.of(after.morphs.back().offsets), use, true)}});
    }
    if (after.morphs.size() == before.morphs.size()) return;
    if (!mesh.contains("extras") || !mesh["extras"].is_object()) mesh["extras"] = nlohmann::json::object();
    for (std::size_t i = mesh["weights"].size(); i < after.morphs.size(); ++i)
        mesh["weights"].push_back(i < before.morphs.size() ? 0 : 1);
    nlohmann::json& names = mesh["extras"]["targetNames"];
    for (std::size_t i = names.size(); i < after.morphs.size(); ++i) names.push_back(after.morphs[i].name);
}

std::vector<bool> flagged_vertices(const tinygltf::Model& model, int mesh, const std::string& attribute) {
    const std::vector<PrimitiveRange> ranges = primitive_ranges(model, mesh);
    std::vector<bool> flags;
    for (const PrimitiveRange& range : ranges) {
        const auto& attributes = model.meshes[mesh].primitives[range.primitive].attributes;
        const auto found = attributes.find(attribute);
        if (found == attributes.end()) continue;
        flags.resize(ranges.back().first_vertex + ranges.back().vertex_count, false);
        const auto width =
            static_cast<std::size_t>(tinygltf::GetNumComponentsInType(model.accessors.at(found->second).type));
        const std::vector<float> values = read_floats(model, found->second, static_cast<int>(width));
        for (std::size_t i = 0; i < std::min<std::size_t>(range.vertex_count, values.size() / width); ++i)
            flags[range.first_vertex + i] = values[i * width] >= 0.5F;
    }
    return flags;
}

nlohmann::json with_faces(GltfCopy& copy, int number, const Mesh& whole, const std::vector<bool>& flags, bool wanted,
                          nlohmann::json mesh) {
    std::vector<bool> is_left(mesh["primitives"].size(), !wanted);
    for (const PrimitiveRange& range : primitive_ranges(copy.document().model, number)) {
        std::vector<Triangle> faces;
        bool loses_any = false;
        for (std::size_t face = 0; face < whole.triangles.size(); ++face) {
            if (!range.holds(whole.triangles[face])) continue;
            loses_any |= flags[face] != wanted;
            if (flags[face] != wanted) continue;
            for (std::uint32_t& vertex : faces.emplace_back(whole.triangles[face])) vertex -= range.first_vertex;
        }
        is_left[range.primitive] = !faces.empty();
        if (faces.empty() || !loses_any) continue;
        mesh["primitives"][range.primitive]["indices"] = copy.glb().add_indices(faces);
        mesh["primitives"][range.primitive].erase("mode");
    }
    for (std::size_t i = is_left.size(); i-- > 0;) {
        if (!is_left[i]) mesh["primitives"].erase(i);
    }
    return mesh;
}

}  // namespace fitgate
