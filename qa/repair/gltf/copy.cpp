#include <fmt/format.h>

#include "qa/repair/gltf/detail/gltf_copy.h"

namespace fitgate {
namespace {

/// Marks the views of the source apart from those that are added, until the end.
constexpr const char* old_view_key = "fitgate.oldBufferView";
constexpr std::array unpacked_extensions{"EXT_meshopt_compression", "KHR_draco_mesh_compression"};

template <class Visit>
void for_each_member(nlohmann::json& owner, const char* list, Visit visit) {
    if (!owner.contains(list)) return;
    for (nlohmann::json& member : owner[list]) visit(member);
}

void forget_compression(nlohmann::json& element) {
    if (!element.contains("extensions") || !element["extensions"].is_object()) return;
    for (const char* name : unpacked_extensions) element["extensions"].erase(name);
    if (element["extensions"].empty()) element.erase("extensions");
}

/// The reader has given each Draco primitive plain accessors, numbered after the file's own.
void adopt_decoded_primitives(const tinygltf::Model& model, nlohmann::json& json) {
    const std::size_t own_count = json.value("accessors", nlohmann::json::array()).size();
    for (const tinygltf::Accessor& decoded : std::span(model.accessors).subspan(own_count)) {
        const int width = tinygltf::GetNumComponentsInType(decoded.type);
        nlohmann::json accessor{{"bufferView", decoded.bufferView},
                                {"componentType", decoded.componentType},
                                {"count", decoded.count},
                                {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)}};
        if (decoded.normalized) accessor["normalized"] = true;
        if (!decoded.minValues.empty()) accessor.update({{"min", decoded.minValues}, {"max", decoded.maxValues}});
        json["accessors"].push_back(std::move(accessor));
    }
    for (std::size_t mesh = 0; own_count < model.accessors.size() && mesh < model.meshes.size(); ++mesh) {
        for (std::size_t i = 0; i < model.meshes[mesh].primitives.size(); ++i) {
            const tinygltf::Primitive& decoded = model.meshes[mesh].primitives[i];
            if (decoded.indices < static_cast<int>(own_count)) continue;
            nlohmann::json& primitive = json["meshes"][mesh]["primitives"][i];
            forget_compression(primitive);
            primitive.update(
                {{"attributes", decoded.attributes}, {"indices", decoded.indices}, {"mode", decoded.mode}});
        }
    }
}

void mark_old_views(nlohmann::json& element) {
    if (!element.is_structured()) return;
    if (element.contains("bufferView") && element["bufferView"].is_number_integer()) {
        element[old_view_key] = element["bufferView"].get<int>();
        element.erase("bufferView");
    }
    for (const auto& item : element.items()) {
        if (item.key() != "extras") mark_old_views(item.value());
    }
}

/// Calls `visit(number)` on each use of an accessor by a mesh or a skin.
template <class Visit>
void for_each_geometry_accessor(nlohmann::json& json, Visit visit) {
    for_each_member(json, "meshes", [&](nlohmann::json& mesh) {
        for_each_member(mesh, "primitives", [&](nlohmann::json& primitive) {
            for_each_member(primitive, "attributes", visit);
            for_each_member(primitive, "targets", [&](nlohmann::json& target) {
                for (nlohmann::json& number : target) visit(number);
            });
            if (primitive.contains("indices")) visit(primitive["indices"]);
        });
    });
    for_each_member(json, "skins", [&](nlohmann::json& skin) {
        if (skin.contains("inverseBindMatrices")) visit(skin["inverseBindMatrices"]);
    });
}

std::set<int> geometry_accessors(nlohmann::json& json) {
    std::set<int> numbers;
    for_each_geometry_accessor(json, [&](const nlohmann::json& number) { numbers.insert(number.get<int>()); });
    return numbers;
}

std::string percent_encoded(const std::string& path) {
    std::string uri;
    for (const unsigned char letter : path) {
        const bool is_plain = std::isalnum(letter) != 0 || std::string_view("/._-").find(letter) != std::string::npos;
        uri += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", letter);
    }
    return uri;
}

}  // namespace

GltfCopy::GltfCopy(const Path& source, const Path& folder)
    : document_(load_gltf_document(source, read_file(source), Trust::was_read)) {
    nlohmann::json& json = glb_.json() = nlohmann::json::parse(document_.json_text);
    old_views_ = json.value("bufferViews", nlohmann::json::array());
    json.erase("bufferViews");
    json.erase("buffers");
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        for (const auto& name : std::exchange(json[list], nlohmann::json::array())) {
            if (name != unpacked_extensions[0] && name != unpacked_extensions[1]) json[list].push_back(name);
        }
        if (json[list].empty()) json.erase(list);
    }
    adopt_decoded_primitives(document_.model, json);
    mark_old_views(json);
    old_geometry_ = geometry_accessors(json);
    old_accessor_count_ = json.value("accessors", nlohmann::json::array()).size();
    take_in_images(source, folder);
}

void GltfCopy::take_in_images(const Path& source, const Path& folder) {
    for (std::size_t i = 0; i < document_.images.size(); ++i) {
        nlohmann::json& image = glb_.json()["images"][i];
        const std::string uri = image.value("uri", "");
        const Texture& texture = *document_.images[i];
        if (uri.empty()) continue;
        if (!texture.bytes.empty()) {
            image.erase("uri");
            image["mimeType"] = texture.mime_type;
            image["bufferView"] = glb_.add_view(texture.bytes, GlbBuilder::Use::data);
            continue;
        }
        // One that is not there keeps its name, to be found wherever the engine keeps its textures.
        std::error_code error;
        if (Path(uri).is_absolute() || !std::filesystem::exists(source.parent_path() / uri, error)) continue;
        const Path way = std::filesystem::relative(std::filesystem::absolute(source).parent_path() / uri,
                                                   std::filesystem::absolute(folder), error);
        if (!way.empty()) image["uri"] = percent_encoded(way.generic_string());
    }
}

/// New accessors take the places of those that they replace, so that no other number changes.
void GltfCopy::reuse_accessor_numbers() {
    nlohmann::json& json = glb_.json();
    std::set<int> in_use = geometry_accessors(json);
    for_each_member(json, "animations", [&](nlohmann::json& animation) {
        for_each_member(animation, "samplers", [&](const nlohmann::json& sampler) {
            in_use.insert({sampler.value("input", -1), sampler.value("output", -1)});
        });
    });
    std::map<int, int> moved_to;
    for (const int old : old_geometry_) {
        nlohmann::json& accessors = json["accessors"];
        if (in_use.contains(old) || accessors.size() == old_accessor_count_) continue;
        accessors.at(old) = std::move(accessors.back());
        accessors.erase(accessors.size() - 1);
        moved_to[static_cast<int>(accessors.size())] = old;
    }
    for_each_geometry_accessor(json, [&](nlohmann::json& number) {
        if (moved_to.contains(number.get<int>())) number = moved_to[number.get<int>()];
    });
}

void GltfCopy::copy_old_views(nlohmann::json& element) {
    if (!element.is_structured()) return;
    for (nlohmann::json& child : element) copy_old_views(child);
    if (!element.contains(old_view_key)) return;
    const int old = element[old_view_key];
    const auto [entry, is_new] = new_view_of_.try_emplace(old);
    if (is_new) {
        entry->second = glb_.add_view(view_bytes(document_.model, old), GlbBuilder::Use::data);
        nlohmann::json& view = glb_.json()["bufferViews"][entry->second];
        nlohmann::json described = static_cast<std::size_t>(old) < old_views_.size() ? old_views_[old] : view;
        forget_compression(described);
        described.update(view);
        view = std::move(described);
    }
    element.erase(old_view_key);
    element["bufferView"] = entry->second;
}

std::string GltfCopy::finish() {
    reuse_accessor_numbers();
    for (const auto& item : glb_.json().items()) {
        if (item.key() != "bufferViews") copy_old_views(item.value());
    }
    return glb_.finish();
}

}  // namespace fitgate
