#include <charconv>

#include "qa/io/detail/gltf_storage.h"
#include "qa/io/detail/readers.h"

namespace fitgate {
namespace {

/// The targets of a pointer: none if it is to something that moves no vertex, such as a colour.
std::vector<GltfJson> targets_of_pointer(std::string_view pointer, const GltfJson& nodes) {
    const bool is_of_mesh = pointer.starts_with("/meshes/");
    if (!is_of_mesh && !pointer.starts_with("/nodes/")) return {};
    pointer.remove_prefix(pointer.find('/', 1) + 1);
    int index = 0;
    const char* end = pointer.data() + pointer.size();
    const auto [after, error] = std::from_chars(pointer.data(), end, index);
    if (error != std::errc() || after == end || index < 0) throw DamagedFile("an animation pointer names nothing");
    std::string path(after + 1, end);
    if (path == "extensions/KHR_node_visibility/visible") path = "visible";
    if (!is_of_mesh) return {{{"node", index}, {"path", path}}};

    std::vector<GltfJson> targets;
    for (std::size_t node = 0; path.starts_with("weights") && node < nodes.size(); ++node) {
        if (nodes.at(node).value("mesh", -1) == index && !nodes.at(node).contains("weights"))
            targets.push_back({{"node", node}, {"path", path}});
    }
    return targets;
}

}  // namespace

void resolve_animation_pointers(GltfJson& json) {
    if (!json.contains("animations") || !json.contains("nodes")) return;
    const GltfJson::json_pointer place("/target/extensions/KHR_animation_pointer/pointer");
    for (GltfJson& animation : json["animations"]) {
        GltfJson channels = GltfJson::array();
        for (const GltfJson& channel : animation.value("channels", GltfJson::array())) {
            if (!channel.contains(place)) {
                channels.push_back(channel);
                continue;
            }
            for (const GltfJson& target : targets_of_pointer(channel.at(place).get<std::string>(), json["nodes"]))
                channels.push_back({{"sampler", channel.at("sampler")}, {"target", target}});
        }
        animation["channels"] = std::move(channels);
    }
}

}  // namespace fitgate
