#pragma once

#include <tiny_gltf.h>

#include "qa/io/detail/readers.h"

namespace fitgate {

/// A parsed file whose buffers are loaded and decompressed.
struct GltfDocument {
    tinygltf::Model model;
    std::vector<std::shared_ptr<const Texture>> images;
    std::string json_text;  ///< As the file has it.
    std::vector<std::string> warnings;
};

/// Draco runs in this process only on a file that `read_asset` has taken.
enum class Trust { none, was_read };

GltfDocument load_gltf_document(const Path& path, const std::string& bytes, Trust trust);

/// What nlohmann/json says, without its code.
std::string json_error_text(const std::exception& error);

/// When an engine draws a node; as in `Part`.
struct NodeVisibility {
    bool is_in_scene = false;
    bool is_hidden = false;
    int first_level = 0;
    int last_level = std::numeric_limits<int>::max();
};

/// One per node, by the default scene, `KHR_node_visibility` and `MSFT_lod`.
std::vector<NodeVisibility> read_visibility(const tinygltf::Model& model);

/// How the nodes of a file become the bones and parts of its `Asset`.
struct NodeTree {
    std::vector<BoneIndex> bone_of_node;
    std::vector<int> drawn_nodes;  ///< Those in the default scene and their levels of detail, in the file's order.
    std::vector<NodeVisibility> visibility;  ///< One per node.
    std::vector<std::string> labels;         ///< Each node's name, made distinct.
};

NodeTree read_node_tree(const tinygltf::Model& model);

/// The bytes of a buffer view, checked against its buffer.
std::string_view view_bytes(const tinygltf::Model& model, int view);

/// An accessor's elements, each `width` numbers wide: normalised, de-interleaved, with sparse values applied.
std::vector<float> read_floats(const tinygltf::Model& model, int accessor, int width);
std::vector<std::uint32_t> read_integers(const tinygltf::Model& model, int accessor, int width);

/// `Vector` is a fixed-size Eigen vector of floats.
template <class Vector>
std::vector<Vector> read_vectors(const tinygltf::Model& model, int accessor) {
    constexpr int width = Vector::SizeAtCompileTime;
    const std::vector<float> numbers = read_floats(model, accessor, width);
    std::vector<Vector> vectors(numbers.size() / width);
    for (std::size_t i = 0; i < vectors.size(); ++i) vectors[i] = Eigen::Map<const Vector>(&numbers[i * width]);
    return vectors;
}

/// `items[index]`, or `DamagedFile`.
template <class Item>
const Item& referenced(const std::vector<Item>& items, int index, std::string_view kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw DamagedFile(std::string(kind) + " " + std::to_string(index) + " is used but does not exist");
    }
    return items[index];
}

/// The member, or a null value.
const tinygltf::Value& member_of(const tinygltf::Value& object, const char* key);

/// What the "fitgate" member of a part's extras says. Throws `InputError` for a value that cannot be meant.
Declaration read_declaration(const tinygltf::Value& extras, const std::string& part_name, const Path& path,
                             std::vector<std::string>& warnings);

/// A mesh's primitives as one mesh. `joints` is empty for a rigid mesh, which is then left without a skin.
Mesh read_gltf_mesh(const GltfDocument& document, int mesh, std::vector<Joint> joints, const std::string& part_name,
                    std::vector<std::string>& warnings, std::vector<float>& weight_sums);

/// The names of a mesh's morph targets; those without one are named after the mesh.
std::vector<std::string> gltf_morph_names(const tinygltf::Model& model, int mesh);

/// The `MorphTarget::channel` of each target of a node's mesh.
std::vector<std::string> gltf_morph_channels(const tinygltf::Model& model, const NodeTree& tree, int node);

std::vector<Clip> read_gltf_clips(const tinygltf::Model& model, const NodeTree& tree);

/// Adds what the VRM extensions say to an asset that holds all the rest.
void read_vrm(const GltfDocument& document, const NodeTree& tree, Asset& asset);

}  // namespace fitgate
