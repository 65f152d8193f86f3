#pragma once

#include <functional>

#include "qa/io/files.h"
#include "qa/model/asset.h"
#include "qa/model/error.h"

namespace fitgate {

/// Readers throw this with the place and the cause; `read_or_refuse` adds the file's name and the remedy.
struct DamagedFile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The same for a file that may be sound, but is past a limit.
struct OversizedFile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void require_within_limit(std::uint64_t count, std::uint64_t limit, std::string_view things);

/// Runs a reader, and turns either of those into an `InputError`.
Asset read_or_refuse(const Path& path, const std::function<Asset()>& read);

Asset read_gltf(const Path& path, const std::string& bytes);
Asset read_obj(const Path& path);
Asset read_with_assimp(const Path& path, const std::string& bytes, const std::string& extension);

/// Adds a piece (a primitive, or one material's faces) to a mesh that has the same joints. An attribute or a morph
/// that only one of them has is filled in for the other.
void append_piece(Mesh& mesh, Mesh piece);

/// Gives the next vertex its influences or, if it has none, its first joint. Returns whether it had any, and adds
/// their sum to `sums`.
bool append_influences_or_first_joint(Mesh& mesh, std::span<const Influence> influences, std::vector<float>& sums);

/// `sums` has one value per source vertex.
void note_weight_sums(Part& part, std::span<const float> sums);
std::string unweighted_warning(const std::string& part_name, std::size_t vertex_count);

/// A path as another machine wrote it, with either slash. Of one that may name a network share, only the last part.
Path exporters_path(std::string_view text);

/// The texture file that `reference` names, looked for beside the asset; it has no bytes if it is not there.
Texture read_external_texture(const Path& folder, const Path& reference);

}  // namespace fitgate
