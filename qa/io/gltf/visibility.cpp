#include "qa/io/detail/gltf_document.h"

namespace fitgate {
namespace {

const tinygltf::Value& extension_member(const tinygltf::Node& node, const std::string& extension, const char* key) {
    static const tinygltf::Value nothing;
    const auto found = node.extensions.find(extension);
    return found == node.extensions.end() ? nothing : member_of(found->second, key);
}

}  // namespace

std::vector<NodeVisibility> read_visibility(const tinygltf::Model& model) {
    std::vector<NodeVisibility> visibility(model.nodes.size());
    std::vector<std::pair<int, NodeVisibility>> pending;
    if (model.scenes.empty()) {
        for (NodeVisibility& showing : visibility) showing.is_in_scene = true;
        return visibility;
    }
    for (const int root : referenced(model.scenes, std::max(model.defaultScene, 0), "scene").nodes)
        pending.emplace_back(root, NodeVisibility{true});
    while (!pending.empty()) {
        auto [index, showing] = pending.back();
        pending.pop_back();
        const tinygltf::Node& node = referenced(model.nodes, index, "node");
        // A coarser level that is in the scene as well is still only a level.
        if (visibility[index].is_in_scene && visibility[index].first_level >= showing.first_level) continue;
        const tinygltf::Value& coarser = extension_member(node, "MSFT_lod", "ids");
        const int count = showing.first_level == 0 ? static_cast<int>(coarser.ArrayLen()) : 0;
        for (int level = 1; level <= count; ++level) {
            pending.emplace_back(
                coarser.Get(level - 1).GetNumberAsInt(),
                NodeVisibility{true, showing.is_hidden, level, level == count ? showing.last_level : level});
        }
        if (count > 0) showing.last_level = 0;
        const tinygltf::Value& visible = extension_member(node, "KHR_node_visibility", "visible");
        showing.is_hidden |= visible.IsBool() && !visible.Get<bool>();
        visibility[index] = showing;
        for (const int child : node.children) pending.emplace_back(child, showing);
    }
    return visibility;
}

}  // namespace fitgate
