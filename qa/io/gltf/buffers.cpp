#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/detail/gltf_storage.h"
#include "qa/io/detail/readers.h"
#include "qa/io/text.h"

namespace tinygltf {
// Exported by the library, but declared only in its implementation section.
std::string base64_decode(const std::string& text);
}  // namespace tinygltf

namespace fitgate {
namespace {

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
    return decode_base64(uri.substr(uri.find(',') + 1));
}

/// Windows opens a socket for a path that starts with two slashes of either kind, escaped or not.
bool is_remote(const std::string& escaped) {
    std::string uri = percent_decoded(escaped);
    std::replace(uri.begin(), uri.end(), '\\', '/');
    return uri.find("://") != std::string::npos || uri.starts_with("//");
}

/// Exporters disagree on whether to escape a name, so both readings are tried.
Path local_reference(const Path& folder, const std::string& uri) {
    std::error_code error;
    const Path decoded = percent_decoded(uri);
    return !std::filesystem::exists(folder / decoded, error) && std::filesystem::exists(folder / uri, error) ? Path(uri)
                                                                                                             : decoded;
}

bool is_fallback(const GltfJson& buffer) {
    const GltfJson* packing = meshopt_packing(buffer);
    return packing != nullptr && packing->value("fallback", false);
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
        return read_file(local_file_of(buffer, path));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: its buffer {}", path.string(), error.what()));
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

}  // namespace

std::string decode_base64(const std::string& text) {
    return tinygltf::base64_decode(text);
}

Path local_file_of(const GltfJson& holder, const Path& path) {
    const std::string uri = holder.value("uri", "");
    if (uri.empty() || uri.starts_with("data:") || is_remote(uri)) return {};
    return path.parent_path() / local_reference(path.parent_path(), uri);
}

void require_modest_buffers(const GltfJson& buffers, const GltfJson& views, const Path& path, std::size_t chunk_bytes) {
    std::uint64_t bytes = 0;
    const auto add = [&](double more) {
        constexpr double largest = 1e18;
        bytes += static_cast<std::uint64_t>(std::clamp(more, 0.0, largest));
        require_within_limit(bytes, most_unpacked_bytes_per_file, "bytes of buffers");
    };
    for (const GltfJson& buffer : buffers) {
        if (is_fallback(buffer)) continue;
        std::error_code missing;
        const std::uintmax_t stored = std::filesystem::file_size(local_file_of(buffer, path), missing);
        add(static_cast<double>(!buffer.contains("uri") ? chunk_bytes : missing ? 0 : stored));
    }
    for (const GltfJson& view : views) {
        if (const GltfJson* packing = meshopt_packing(view))
            add(packing->value("count", 0.0) * packing->value("byteStride", 0.0));
    }
}

void load_buffers(const GltfJson& buffers, const Path& path, std::string_view binary_chunk, tinygltf::Model& model) {
    for (const GltfJson& buffer : buffers) {
        std::vector<unsigned char>& data = model.buffers.emplace_back().data;
        if (is_fallback(buffer)) continue;
        const std::string bytes = buffer_bytes(buffer, path, binary_chunk);
        const auto promised = buffer.at("byteLength").get<std::size_t>();
        if (bytes.size() < promised) {
            throw DamagedFile(fmt::format("buffer \"{}\" has {} of its {} bytes",
                                          printable(buffer.value("uri", "0").substr(0, 80)), bytes.size(), promised));
        }
        require_room_in_buffers(model, bytes.size());
        data.assign(bytes.begin(), bytes.end());
    }
}

std::vector<std::shared_ptr<const Texture>> load_images(const GltfJson& images, const Path& path,
                                                        const tinygltf::Model& model) {
    std::vector<std::shared_ptr<const Texture>> textures;
    std::size_t bytes = 0;
    for (const GltfJson& image : images) {
        bytes += textures.emplace_back(std::make_shared<Texture>(load_image(image, path, model)))->bytes.size();
        require_within_limit(bytes, most_unpacked_bytes_per_file, "bytes of images");
    }
    return textures;
}

}  // namespace fitgate
