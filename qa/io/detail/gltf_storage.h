#pragma once

#include <nlohmann/json.hpp>

#include "qa/io/detail/gltf_document.h"

namespace fitgate {

// The steps of `load_gltf_document` that bring a file's bytes into memory.

using GltfJson = nlohmann::json;

inline constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// The file that a buffer or an image names; empty if its bytes are in the document, or on a network.
Path local_file_of(const GltfJson& holder, const Path& path);

/// Refuses a file whose buffers would be past the limit once unpacked, before any is read.
void require_modest_buffers(const GltfJson& buffers, const GltfJson& views, const Path& path, std::size_t chunk_bytes);

void load_buffers(const GltfJson& buffers, const Path& path, std::string_view binary_chunk, tinygltf::Model& model);

/// An image that is missing, or not a local file, has no bytes.
std::vector<std::shared_ptr<const Texture>> load_images(const GltfJson& images, const Path& path,
                                                        const tinygltf::Model& model);

/// What `EXT_meshopt_compression` or `KHR_meshopt_compression` says of a buffer or a view, or null.
const GltfJson* meshopt_packing(const GltfJson& holder);

/// Points each view that meshopt packed at a new, plain buffer.
void decompress_views(const GltfJson& views, tinygltf::Model& model);

/// Gives each channel that `KHR_animation_pointer` aims at a node an ordinary target. Its path may then also be
/// "weights/N" for one morph target, or "visible".
void resolve_animation_pointers(GltfJson& json);

struct DracoPrimitive {
    std::size_t mesh;
    std::size_t primitive;
    int view;
    std::map<std::string, std::uint32_t> attribute_ids;
};

/// Takes the extension and the indices off each such primitive, since tinygltf refuses indices without a view.
std::vector<DracoPrimitive> take_draco_primitives(GltfJson& json);

/// Gives each of them plain accessors.
void decode_draco_primitives(std::span<const DracoPrimitive> primitives, tinygltf::Model& model);

/// Refuses a file whose meshes and clips would be past the limits. It needs no buffer.
void require_modest_counts(const tinygltf::Model& model);

void require_data_for_accessors(const tinygltf::Model& model);

/// The bytes of all the buffers so far. Refuses the file if `more` would take them past the limit.
std::size_t require_room_in_buffers(const tinygltf::Model& model, std::size_t more);

}  // namespace fitgate
