// tinygltf is given the JSON alone. Its own loading of buffers mangles `+` and `%` in names and knows no meshopt.

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/detail/gltf_storage.h"
#include "qa/io/isolated_reading.h"
#include "qa/io/text.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

struct Chunks {
    std::string json;
    std::string_view binary;
};

Chunks split_chunks(const std::string& bytes) {
    if (!bytes.starts_with("glTF")) return {decode_text(bytes), {}};
    const auto need = [&](std::size_t size) {
        if (size > bytes.size())
            throw DamagedFile(fmt::format("it ends after {} bytes, of at least {}", bytes.size(), size));
    };
    const auto word_at = [&](std::size_t offset) {
        need(offset + 4);
        std::uint32_t word = 0;
        std::memcpy(&word, bytes.data() + offset, 4);
        return std::size_t{word};
    };
    if (word_at(4) != 2) throw DamagedFile(fmt::format("it is GLB version {}, not 2", word_at(4)));
    need(word_at(8));
    const std::size_t json_end = 20 + word_at(12);
    need(json_end);
    Chunks chunks{bytes.substr(20, json_end - 20), {}};
    if (json_end + 8 <= word_at(8)) {
        need(json_end + 8 + word_at(json_end));
        chunks.binary = std::string_view(bytes).substr(json_end + 8, word_at(json_end));
    }
    return chunks;
}

/// Whether it is read, or else moves no vertex.
bool is_known_extension(const std::string& name) {
    constexpr std::array globs{"*_materials_*",
                               "*_texture_*",
                               "*_lights_*",
                               "*_xmp*",
                               "*_audio*",
                               "*_techniques_*",
                               "*_meshopt_compression",
                               draco_extension,
                               "KHR_mesh_quantization",
                               "KHR_node_visibility",
                               "KHR_animation_pointer",
                               "MSFT_lod",
                               "VRM",
                               "VRMC_vrm",
                               "VRMC_vrm_animation",
                               "VRMC_node_constraint",
                               "VRMC_springBone",
                               "VRMC_springBone_extended_collider"};
    return std::ranges::any_of(globs, [&](const char* glob) { return glob_matches(glob, name); });
}

/// Returns a warning for each that the file can do without.
std::vector<std::string> refuse_unreadable_extensions(const GltfJson& json, const Path& path) {
    for (const std::string name : json.value("extensionsRequired", GltfJson::array())) {
        if (is_known_extension(name)) continue;
        throw InputError(fmt::format(
            "{}: it requires the glTF extension {}, which fitgate does not read.\nExport it without that extension.",
            path.string(), printable(name)));
    }
    std::vector<std::string> unread;
    for (const GltfJson& name : json.value("extensionsUsed", GltfJson::array())) {
        if (name.is_string() && !is_known_extension(name)) unread.push_back(printable(name.get<std::string>()));
    }
    if (unread.empty()) return {};
    return {fmt::format("whatever these glTF extensions do is not played: {}.", join(unread))};
}

GltfJson take_array(GltfJson& json, const char* key) {
    GltfJson taken = json.contains(key) ? std::move(json[key]) : GltfJson::array();
    json.erase(key);
    if (!taken.is_array()) throw DamagedFile(fmt::format("its \"{}\" is not a list", key));
    return taken;
}

/// tinygltf leaves out a primitive that it cannot parse, and a garment without it might pass.
void require_every_primitive(const GltfJson& json, const tinygltf::Model& model) {
    for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
        if (model.meshes[mesh].primitives.size() != json.at("meshes").at(mesh).at("primitives").size())
            throw DamagedFile(fmt::format("a primitive of mesh {} is not valid glTF", mesh));
    }
}

/// The same for a channel, whose bone would then stay at rest. One without a node belongs to an extension.
void require_every_channel(const GltfJson& json, const tinygltf::Model& model) {
    for (std::size_t clip = 0; clip < model.animations.size(); ++clip) {
        std::ptrdiff_t listed = 0;
        for (const GltfJson& channel : json.at("animations").at(clip).value("channels", GltfJson::array()))
            listed += channel.contains("target") && channel.at("target").contains("node") ? 1 : 0;
        const auto has_node = [](const tinygltf::AnimationChannel& channel) { return channel.target_node >= 0; };
        if (std::ranges::count_if(model.animations[clip].channels, has_node) != listed)
            throw DamagedFile(fmt::format("a channel of animation {} is not valid glTF", clip));
    }
}

/// Printing and parsing recurse, so a file of nothing but brackets would overflow the stack.
void refuse_deep_nesting(const GltfJson& json, int depth = 0) {
    constexpr int deepest_nesting = 100;
    if (depth > deepest_nesting) throw DamagedFile("its JSON nests more than 100 deep");
    if (!json.is_structured()) return;
    for (const GltfJson& child : json) refuse_deep_nesting(child, depth + 1);
}

}  // namespace

std::string json_error_text(const std::exception& error) {
    const std::string_view what = error.what();
    return printable(what.substr(what.find(']') + 2, 200));
}

std::vector<Path> files_of_gltf(const Path& path, const std::string& bytes) {
    std::vector<Path> files;
    try {
        GltfJson json = GltfJson::parse(split_chunks(bytes).json);
        for (const char* key : {"buffers", "images"}) {
            for (const GltfJson& holder : take_array(json, key)) files.push_back(local_file_of(holder, path));
        }
    } catch (const GltfJson::exception& error) {
        throw DamagedFile(json_error_text(error));
    }
    std::erase(files, Path());
    return files;
}

GltfDocument load_gltf_document(const Path& path, const std::string& bytes, Trust trust) {
    try {
        const Chunks chunks = split_chunks(bytes);
        GltfJson json = GltfJson::parse(chunks.json);
        refuse_deep_nesting(json);
        GltfDocument document;
        document.warnings = refuse_unreadable_extensions(json, path);
        resolve_animation_pointers(json);
        const GltfJson buffers = take_array(json, "buffers");
        const GltfJson images = take_array(json, "images");

        const std::vector<DracoPrimitive> packed = take_draco_primitives(json);

        document.json_text = chunks.json;
        const std::string text = json.dump();
        std::string errors;
        std::string warnings;
        if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document.model, &errors, &warnings, text.data(),
                                                      static_cast<unsigned>(text.size()), "")) {
            throw DamagedFile("it is not valid glTF (" + printable(errors.substr(0, errors.find('\n'))) + ")");
        }
        require_every_primitive(json, document.model);
        require_every_channel(json, document.model);
        const GltfJson views = take_array(json, "bufferViews");
        require_modest_counts(document.model);
        require_modest_buffers(buffers, views, path, chunks.binary.size());
        if (!packed.empty() && trust == Trust::none) require_isolation();
        load_buffers(buffers, path, chunks.binary, document.model);
        decompress_views(views, document.model);
        decode_draco_primitives(packed, document.model);
        // Draco's counts need not be those that the file declares.
        if (!packed.empty()) require_modest_counts(document.model);
        require_data_for_accessors(document.model);
        document.images = load_images(images, path, document.model);
        return document;
    } catch (const GltfJson::exception& error) {
        throw DamagedFile("it is not valid glTF (" + json_error_text(error) + ")");
    }
}

}  // namespace fitgate
