// tinygltf is given the JSON alone. Its own loading of buffers mangles `+` and `%` in names and knows no meshopt.

#include <algorithm>
#include <charconv>
#include <cstring>

#include <fmt/format.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include "qa/io/detail/gltf_document.h"
#include "qa/io/text.h"

namespace tinygltf {
// Exported by the library, but declared only in its implementation section.
std::string base64_decode(const std::string& text);
}  // namespace tinygltf

namespace fitgate {
namespace {

using GltfJson = nlohmann::json;

constexpr const char* meshopt_extension = "EXT_meshopt_compression";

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

void refuse_unreadable_extensions(const GltfJson& json, const Path& path) {
    for (const std::string name : json.value("extensionsRequired", GltfJson::array())) {
        const bool changes_only_looks = name.starts_with("KHR_materials_") || name.starts_with("KHR_texture_") ||
                                        name.starts_with("EXT_texture_") || name == "KHR_lights_punctual";
        if (changes_only_looks || name == meshopt_extension || name == "KHR_mesh_quantization") continue;
        throw InputError(fmt::format(
            "{}: it requires the glTF extension {}, which fitgate does not read.\nExport it without that extension.",
            path.string(), printable(name)));
    }
}

std::string percent_decoded(std::string_view uri) {
    std::string decoded;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = uri.data() + at + 1;
        const bool is_escape =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += is_escape ? static_cast<char>(byte) : uri[at];
        if (is_escape) at += 2;
    }
    return decoded;
}

std::string data_uri_bytes(const std::string& uri) {
    return tinygltf::base64_decode(uri.substr(uri.find(',') + 1));
}

bool is_remote(const std::string& uri) {
    return uri.find("://") != std::string::npos || uri.starts_with("//") || uri.starts_with("\\\\");
}

/// Exporters disagree on whether to escape a name, so both readings are tried.
Path local_reference(const Path& folder, const std::string& uri) {
    std::error_code error;
    const Path decoded = percent_decoded(uri);
    return !std::filesystem::exists(folder / decoded, error) && std::filesystem::exists(folder / uri, error) ? Path(uri)
                                                                                                             : decoded;
}

std::string buffer_bytes(const GltfJson& buffer, const Path& path, std::string_view binary_chunk) {
    const std::string uri = buffer.value("uri", "");
    if (uri.empty()) return std::string(binary_chunk);
    if (uri.starts_with("data:")) return data_uri_bytes(uri);
    if (is_remote(uri)) {
        throw InputError(
            fmt::format("{}: buffer \"{}\" is not a local file, and fitgate downloads nothing.\nPut the buffer beside "
                        "the file, or export a GLB.",
                        path.string(), printable(uri)));
    }
    try {
        return read_file(path.parent_path() / local_reference(path.parent_path(), uri));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: its buffer {}", path.string(), error.what()));
    }
}

void load_buffers(const GltfJson& buffers, const Path& path, std::string_view binary_chunk, tinygltf::Model& model) {
    for (const GltfJson& buffer : buffers) {
        std::vector<unsigned char>& data = model.buffers.emplace_back().data;
        if (buffer.contains("extensions") && buffer["extensions"].contains(meshopt_extension) &&
            buffer["extensions"][meshopt_extension].value("fallback", false)) {
            continue;
        }
        const std::string bytes = buffer_bytes(buffer, path, binary_chunk);
        const auto promised = buffer.at("byteLength").get<std::size_t>();
        if (bytes.size() < promised) {
            throw DamagedFile(fmt::format("buffer \"{}\" has {} of its {} bytes",
                                          printable(buffer.value("uri", "0").substr(0, 80)), bytes.size(), promised));
        }
        data.assign(bytes.begin(), bytes.end());
    }
}

std::vector<unsigned char> decompress(const GltfJson& packing, const tinygltf::Model& model) {
    const std::vector<unsigned char>& source =
        referenced(model.buffers, packing.at("buffer").get<int>(), "buffer").data;
    const auto offset = packing.value("byteOffset", std::size_t{0});
    const auto length = packing.at("byteLength").get<std::size_t>();
    const auto stride = packing.at("byteStride").get<std::size_t>();
    const auto count = packing.at("count").get<std::size_t>();
    const std::string mode = packing.at("mode");
    const std::string filter = packing.value("filter", "NONE");

    // meshoptimizer asserts these instead of reporting them.
    const bool is_vertices = mode == "ATTRIBUTES";
    const bool stride_fits = is_vertices ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4;
    const bool filter_fits =
        filter == "NONE" ||
        (is_vertices && (filter == "EXPONENTIAL" || stride == 8 || (filter == "OCTAHEDRAL" && stride == 4)));
    if (offset > source.size() || length > source.size() - offset || !stride_fits || !filter_fits ||
        count > largest_file_bytes / stride || (mode == "TRIANGLES" && count % 3 != 0)) {
        throw DamagedFile("a meshopt buffer view has impossible sizes");
    }

    std::vector<unsigned char> plain(count * stride);
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    Decoder decode = meshopt_decodeVertexBuffer;
    if (!is_vertices)
        decode = mode == "TRIANGLES" ? Decoder{meshopt_decodeIndexBuffer} : Decoder{meshopt_decodeIndexSequence};
    if (decode(plain.data(), count, stride, source.data() + offset, length) != 0) {
        throw DamagedFile("a meshopt buffer view does not decode");
    }
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(plain.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(plain.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(plain.data(), count, stride);
    return plain;
}

void decompress_views(const GltfJson& views, tinygltf::Model& model) {
    for (std::size_t i = 0; i < std::min(views.size(), model.bufferViews.size()); ++i) {
        if (!views[i].contains("extensions") || !views[i]["extensions"].contains(meshopt_extension)) continue;
        std::vector<unsigned char> plain = decompress(views[i]["extensions"][meshopt_extension], model);
        model.bufferViews[i].buffer = static_cast<int>(model.buffers.size());
        model.bufferViews[i].byteOffset = 0;
        model.buffers.emplace_back().data = std::move(plain);
    }
}

Texture load_image(const GltfJson& image, const Path& path, const tinygltf::Model& model) {
    const std::string uri = image.value("uri", "");
    Texture texture{printable(image.value("name", "")), image.value("mimeType", "image/png"), {}};
    if (image.contains("bufferView")) {
        texture.bytes = view_bytes(model, image["bufferView"].get<int>());
    } else if (uri.starts_with("data:")) {
        texture.mime_type = uri.substr(5, uri.find_first_of(";,") - 5);
        texture.bytes = data_uri_bytes(uri);
    } else if (!is_remote(uri)) {
        texture = read_external_texture(path.parent_path(), local_reference(path.parent_path(), uri));
    }
    return texture;
}

GltfJson take_array(GltfJson& json, const char* key) {
    GltfJson taken = json.contains(key) ? std::move(json[key]) : GltfJson::array();
    json.erase(key);
    return taken;
}

/// Printing and parsing recurse, so a file of nothing but brackets would overflow the stack.
void refuse_deep_nesting(const GltfJson& json, int depth = 0) {
    constexpr int deepest_nesting = 100;
    if (depth > deepest_nesting) throw DamagedFile("its JSON nests more than 100 deep");
    if (!json.is_structured()) return;
    for (const GltfJson& child : json) refuse_deep_nesting(child, depth + 1);
}

}  // namespace

GltfDocument load_gltf_document(const Path& path, const std::string& bytes) {
    try {
        const Chunks chunks = split_chunks(bytes);
        GltfJson json = GltfJson::parse(chunks.json);
        refuse_deep_nesting(json);
        refuse_unreadable_extensions(json, path);
        const GltfJson buffers = take_array(json, "buffers");
        const GltfJson images = take_array(json, "images");

        GltfDocument document;
        const std::string text = json.dump();
        std::string errors;
        std::string warnings;
        if (!tinygltf::TinyGLTF().LoadASCIIFromString(&document.model, &errors, &warnings, text.data(),
                                                      static_cast<unsigned>(text.size()), "")) {
            throw DamagedFile("it is not valid glTF (" + printable(errors.substr(0, errors.find('\n'))) + ")");
        }
        load_buffers(buffers, path, chunks.binary, document.model);
        decompress_views(take_array(json, "bufferViews"), document.model);
        for (const GltfJson& image : images) {
            document.images.push_back(std::make_shared<Texture>(load_image(image, path, document.model)));
        }
        return document;
    } catch (const GltfJson::exception& error) {
        const std::string_view what = error.what();
        throw DamagedFile("it is not valid glTF (" + printable(what.substr(what.find(']') + 2, 200)) + ")");
    }
}

}  // namespace fitgate
