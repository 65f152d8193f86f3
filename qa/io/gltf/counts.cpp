// A few bytes of JSON can use one accessor or mesh any number of times, so the limits are on the sum over all uses.

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/gltf_storage.h"

namespace fitgate {
namespace {

struct MeshCounts {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    std::size_t values = 0;  ///< Elements of every attribute and morph target.
    std::size_t morph_offsets = 0;

    void add(const MeshCounts& more) {
        require_within_limit(vertices += more.vertices, most_vertices_per_file, "vertices");
        require_within_limit(triangles += more.triangles, most_triangles_per_file, "triangles");
        require_within_limit(values += more.values, most_values_per_file, "values of attributes and morph targets");
        require_within_limit(morph_offsets += more.morph_offsets, most_morph_offsets_per_file,
                             "offsets in morph targets");
    }
};

std::size_t count_of(const tinygltf::Model& model, int accessor) {
    return referenced(model.accessors, accessor, "accessor").count;
}

MeshCounts count_mesh(const tinygltf::Model& model, const tinygltf::Mesh& mesh) {
    MeshCounts counts;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        const auto positions = primitive.attributes.find("POSITION");
        if (positions == primitive.attributes.end()) continue;
        const std::size_t vertices = count_of(model, positions->second);
        const std::size_t corners = primitive.indices < 0 ? vertices : count_of(model, primitive.indices);
        const std::size_t morph_offsets = vertices * mesh.primitives[0].targets.size();
        counts.add({vertices, primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : corners,
                    vertices * primitive.attributes.size() + morph_offsets, morph_offsets});
    }
    return counts;
}

}  // namespace

std::size_t require_room_in_buffers(const tinygltf::Model& model, std::size_t more) {
    std::size_t bytes = 0;
    for (const tinygltf::Buffer& buffer : model.buffers) bytes += buffer.data.size();
    require_within_limit(bytes + more, most_unpacked_bytes_per_file, "bytes of buffers");
    return bytes;
}

void require_data_for_accessors(const tinygltf::Model& model) {
    // An accessor without a view is all zeros, but is as long as some other one that has data.
    const std::size_t bytes = require_room_in_buffers(model, 0);
    for (std::size_t i = 0; i < model.accessors.size(); ++i) {
        if (const std::size_t count = model.accessors[i].count; count > 8 * bytes)
            throw DamagedFile(
                fmt::format("accessor {} claims {} elements, in a file with {} bytes of data", i, count, bytes));
    }
}

void require_modest_counts(const tinygltf::Model& model) {
    require_within_limit(model.nodes.size(), most_nodes_per_file, "nodes");
    for (std::size_t i = 0; i < model.accessors.size(); ++i) {
        require_within_limit(model.accessors[i].count, 3 * most_triangles_per_file,
                             fmt::format("elements in accessor {}", i));
    }

    std::vector<MeshCounts> of_mesh;
    MeshCounts stored;
    for (const tinygltf::Mesh& mesh : model.meshes) stored.add(of_mesh.emplace_back(count_mesh(model, mesh)));
    MeshCounts placed;
    for (const tinygltf::Node& node : model.nodes) {
        if (node.mesh >= 0) placed.add(referenced(of_mesh, node.mesh, "mesh"));
    }

    std::size_t keys = 0;
    for (const tinygltf::Animation& animation : model.animations) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const tinygltf::AnimationSampler& sampler = referenced(animation.samplers, channel.sampler, "sampler");
            keys += std::max(count_of(model, sampler.input), count_of(model, sampler.output));
            require_within_limit(keys, most_values_per_file, "animation keys");
        }
    }
}

}  // namespace fitgate
