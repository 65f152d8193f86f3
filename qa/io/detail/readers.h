#pragma once

#include <functional>
#include <map>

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

/// Throws `DamagedFile`, since each thing takes a byte at the least.
void require_room_for(std::uint64_t count, std::size_t bytes, std::string_view things);

/// Of FBX records, BVH joints and XML elements, whose parsers recurse.
inline constexpr std::size_t deepest_block = 500;

/// Runs a reader, and turns either of those into an `InputError`.
void refuse_damage_in(const Path& path, const std::function<void()>& read);

template <class Read>
auto read_or_refuse(const Path& path, Read read) {
    decltype(read()) value;
    refuse_damage_in(path, [&] { value = read(); });
    return value;
}

Asset read_gltf(const Path& path, const std::string& bytes);
/// The buffers and images that lie outside it.
std::vector<Path> files_of_gltf(const Path& path, const std::string& bytes);
Asset read_fbx(const Path& path, const std::string& bytes);
Asset read_obj(const Path& path);
Asset read_with_assimp(const Path& path, const std::string& bytes, const std::string& extension);

/// Adds a piece (a primitive, or one material's faces) to a mesh that has the same joints. An attribute or a morph
/// that only one of them has is filled in for the other.
void append_piece(Mesh& mesh, Mesh piece);

/// Gives the next vertex its influences or, if it has none, `joint`. Returns whether it had any, and adds their sum to
/// `sums`.
bool append_influences_or(std::uint32_t joint, Mesh& mesh, std::span<const Influence> influences,
                          std::vector<float>& sums);

/// `sums` has one value per source vertex.
void note_weight_sums(Part& part, std::span<const float> sums);
std::string unweighted_warning(const std::string& part_name, std::size_t vertex_count,
                               std::string_view followed = "its first joint");

/// Files may give two nodes, or two morph targets of a mesh, one name.
class DistinctNames {
public:
    /// The name, with a number after it if it was taken before.
    std::string take(const std::string& name);

private:
    std::map<std::string, int> uses_;
};

/// A `MorphTarget::channel`, from two names that are distinct.
std::string morph_channel(const std::string& node, const std::string& morph);

std::string decode_base64(const std::string& text);

/// A path as another machine wrote it, with either slash. Of one that may name a network share, only the last part.
Path exporters_path(std::string_view text);

/// The texture file that `reference` names, looked for beside the asset; it has no bytes if it is not there.
Texture read_external_texture(const Path& folder, const Path& reference);

}  // namespace fitgate
