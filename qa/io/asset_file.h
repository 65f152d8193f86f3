#pragma once

#include "qa/io/files.h"
#include "qa/model/asset.h"

namespace fitgate {

/// Limits on one file, well above what a game character needs.
inline constexpr std::size_t most_vertices_per_file = 30'000'000;
inline constexpr std::size_t most_triangles_per_file = 60'000'000;
/// Of attributes and morph targets together; and again of animation keys.
inline constexpr std::size_t most_values_per_file = 300'000'000;
/// Any number of targets may share one accessor, and each takes 12 bytes a vertex.
inline constexpr std::size_t most_morph_offsets_per_file = 100'000'000;
inline constexpr std::uint64_t most_unpacked_bytes_per_file = std::uint64_t{4} << 30U;
inline constexpr std::size_t most_nodes_per_file = 20'000;

/// Reads glTF, VRM, FBX, Collada, OBJ or BVH, chosen by extension, into metres and Y up. There is one part per node
/// with a mesh. Every index is in range and every number finite, or it throws an `InputError` that names the file.
Asset read_asset(const Path& path);

/// A hash of the file, of a glTF's buffers and images, and of its springs. It reads no mesh. Throws `InputError`.
std::string stored_key_of(const Path& path);

}  // namespace fitgate
