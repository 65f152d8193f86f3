#pragma once

#include "qa/io/files.h"
#include "qa/outfit/outfit.h"

namespace fitgate {

/// See `schemas/mask.schema.json`.
inline constexpr int mask_schema = 1;

/// For each part, one flag per triangle of its mesh; empty where none is hidden.
using HiddenFaces = std::vector<std::vector<bool>>;

/// `shirt.mask.json` for `shirt.glb`.
Path mask_sidecar_of(const Path& garment);

/// By which a mask knows its mesh: a hash of its faces' corners, in their order.
std::string shape_for_masks(const Mesh& mesh);

/// A face's number in its file's mesh, counted through the primitives.
inline std::uint32_t number_in_file(const Mesh& mesh, std::uint32_t face) {
    return mesh.source_faces.empty() ? face : mesh.source_faces[face];
}

/// Hides what the masks beside the outfit's files ask for. Throws `InputError` for one that is damaged, or was made for
/// an earlier shape of its garment or of what it hides.
void wear_masks(Outfit& outfit);

/// The character without its hidden faces. Those of the skin become culled parts, for the gates to judge.
Character with_faces_culled(Character character, const HiddenFaces& hidden);

/// The name of the culled part that holds a part's hidden faces.
std::string hidden_part_name(const std::string& name);

}  // namespace fitgate
