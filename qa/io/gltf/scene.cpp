#include <fmt/format.h>

#include "qa/io/detail/gltf_document.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

Transform node_transform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) return decompose(Affine(Eigen::Matrix4d(node.matrix.data()).cast<float>()));
    Transform local;
    if (node.translation.size() == 3) local.translation = Eigen::Vector3d(node.translation.data()).cast<float>();
    if (node.rotation.size() == 4) local.rotation = Eigen::Quaterniond(node.rotation.data()).normalized().cast<float>();
    if (node.scale.size() == 3) local.scale = Eigen::Vector3d(node.scale.data()).cast<float>();
    return local;
}

std::vector<int> node_parents(const tinygltf::Model& model) {
    std::vector<int> parents(model.nodes.size(), -1);
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        for (const int child : model.nodes[node].children) {
            if (referenced(parents, child, "node") >= 0)
                throw DamagedFile(fmt::format("node {} has two parents", child));
            parents[child] = static_cast<int>(node);
        }
    }
    return parents;
}

NodeTree read_nodes(const tinygltf::Model& model, Skeleton& skeleton) {
    const std::vector<int> parents = node_parents(model);
    const int node_count = static_cast<int>(parents.size());
    NodeTree tree{std::vector<BoneIndex>(parents.size(), no_bone), {}, read_visibility(model)};
    std::vector<int> pending;
    for (int node = node_count - 1; node >= 0; --node) {
        if (parents[node] < 0) pending.push_back(node);
    }
    while (!pending.empty()) {
        const int index = pending.back();
        pending.pop_back();
        const tinygltf::Node& node = model.nodes[index];
        const int parent = parents[index];
        tree.bone_of_node[index] = skeleton.size();
        skeleton.bones.push_back({node.name.empty() ? fmt::format("node{}", index) : printable(node.name),
                                  parent < 0 ? no_bone : tree.bone_of_node[parent], node_transform(node), false});
        pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
    }
    DistinctNames labels;
    for (int node = 0; node < node_count; ++node) {
        if (tree.bone_of_node[node] == no_bone) throw DamagedFile(fmt::format("node {} is its own ancestor", node));
        if (tree.visibility[node].is_in_scene) tree.drawn_nodes.push_back(node);
        tree.labels.push_back(model.nodes[node].mesh < 0 ? "" : labels.take(skeleton[tree.bone_of_node[node]].name));
    }
    for (const tinygltf::Skin& skin : model.skins) {
        for (const int joint : skin.joints)
            skeleton.bones[referenced(tree.bone_of_node, joint, "node")].is_joint = true;
    }
    return tree;
}

std::vector<Joint> read_joints(const tinygltf::Model& model, int skin_index, const NodeTree& tree) {
    if (skin_index < 0) return {};
    const tinygltf::Skin& skin = referenced(model.skins, skin_index, "skin");
    std::vector<Joint> joints;
    for (const int node : skin.joints) joints.push_back({tree.bone_of_node[node]});
    if (skin.inverseBindMatrices < 0) return joints;
    const std::vector<float> numbers = read_floats(model, skin.inverseBindMatrices, 16);
    if (numbers.size() < 16 * joints.size()) {
        throw DamagedFile(fmt::format("skin {} has fewer inverse bind matrices than joints", skin_index));
    }
    for (std::size_t i = 0; i < joints.size(); ++i) {
        joints[i].inverse_bind.matrix() = Eigen::Matrix4f(&numbers[16 * i]);
        joints[i].inverse_bind.makeAffine();
    }
    return joints;
}

class PartReader {
public:
    PartReader(const GltfDocument& document, const NodeTree& tree, Asset& asset)
        : document_(document), tree_(tree), asset_(asset) {}

    /// A skinned mesh ignores `holder`, its node's transform, as the glTF specification says.
    void add(const std::string& name, int mesh, int skin, BoneIndex holder, Declaration declared,
             std::span<const double> morph_weights, std::span<const std::string> channels,
             const NodeVisibility& showing) {
        Part part;
        part.is_hidden = showing.is_hidden;
        part.first_level = showing.first_level;
        part.last_level = showing.last_level;
        part.name = name;
        part.mesh_name = printable(referenced(document_.model.meshes, mesh, "mesh").name);
        part.declared = std::move(declared);
        try {
            std::vector<float> weight_sums;
            part.mesh = read_gltf_mesh(document_, mesh, read_joints(document_.model, skin, tree_), name,
                                       asset_.warnings, weight_sums);
            note_weight_sums(part, weight_sums);
        } catch (const DamagedFile& damage) {
            throw DamagedFile(fmt::format("in \"{}\", {}", name, damage.what()));
        }
        if (part.mesh.triangles.empty()) return;
        part.role = part.mesh.joints.empty() ? Role::rigid : Role::garment;
        if (part.role == Role::rigid) {
            if (holder == no_bone) throw DamagedFile(fmt::format("culled part \"{}\" has no skin", name));
            bind_rigidly(part.mesh, {holder});
        }
        for (std::size_t i = 0; i < std::min(morph_weights.size(), part.mesh.morphs.size()); ++i) {
            part.mesh.morphs[i].rest_weight = static_cast<float>(morph_weights[i]);
        }
        for (std::size_t i = 0; i < std::min(channels.size(), part.mesh.morphs.size()); ++i)
            part.mesh.morphs[i].channel = channels[i];
        asset_.character.parts.push_back(std::move(part));
    }

private:
    const GltfDocument& document_;
    const NodeTree& tree_;
    Asset& asset_;
};

}  // namespace

NodeTree read_node_tree(const tinygltf::Model& model) {
    Skeleton skeleton;
    return read_nodes(model, skeleton);
}

Asset read_gltf(const Path& path, const std::string& bytes) {
    const GltfDocument document = load_gltf_document(path, bytes, Trust::none);
    const tinygltf::Model& model = document.model;
    Asset asset;
    asset.textures = document.images;
    asset.warnings = document.warnings;
    const Skeleton& skeleton = asset.character.skeleton;
    const NodeTree tree = read_nodes(model, asset.character.skeleton);

    PartReader parts(document, tree, asset);
    for (const int index : tree.drawn_nodes) {
        const tinygltf::Node& node = model.nodes[index];
        if (node.mesh < 0) continue;
        const BoneIndex bone = tree.bone_of_node[index];
        // gltfpack hangs each mesh on a nameless node under the named one.
        const BoneIndex named =
            node.name.empty() && skeleton[bone].parent != no_bone && !skeleton[skeleton[bone].parent].is_joint
                ? skeleton[bone].parent
                : bone;
        parts.add(skeleton[named].name, node.mesh, node.skin, bone,
                  read_declaration(node.extras, skeleton[named].name, path, asset.warnings), node.weights,
                  gltf_morph_channels(model, tree, index), tree.visibility[index]);
    }
    // Culled skin is a mesh that no node uses, so that engines never draw it.
    for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
        const tinygltf::Value& extras = model.meshes[mesh].extras;
        const tinygltf::Value& said = member_of(extras, "fitgate");
        if (!member_of(said, "culled").Get<bool>()) continue;
        const std::string name = printable(model.meshes[mesh].name);
        Declaration declared = read_declaration(extras, name, path, asset.warnings);
        declared.culled = true;
        parts.add(name, static_cast<int>(mesh), member_of(said, "skin").GetNumberAsInt(), no_bone, std::move(declared),
                  {}, {}, {});
    }
    asset.clips = read_gltf_clips(model, tree);
    read_vrm(document, tree, asset);
    return asset;
}

}  // namespace fitgate
