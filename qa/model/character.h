#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "qa/model/mesh.h"

namespace fitgate {

enum class Role {
    skin,
    garment,
    rigid,  ///< Worn or held, on a single bone.
};

std::string_view to_string(Role role);

/// What an author says of a part. The generator says all of it; a glTF file may, in a node's extras.
struct Declaration {
    std::optional<Role> role;
    /// Higher is further out.
    std::optional<int> layer;
    /// How far from the skin the garment is meant to stand.
    std::optional<float> stand_off_m;
    /// Names of the skin parts that the garment lets the engine cull.
    std::vector<std::string> covers;
    /// Skin that the engine does not draw. It is kept so that gates can judge the fit over it and the culling itself.
    bool culled = false;
    /// Meant to show through what is over it: horns, a tail.
    bool allow_through = false;
    /// What only one gate reads, by name: a piece of armour's slot, a prop's grips.
    std::map<std::string, std::string> traits = {};
};

struct Part {
    std::string name;       ///< Its node's; unique within a character.
    std::string mesh_name;  ///< For matching globs.
    std::string file;       ///< As the user wrote it, for errors; never stored in results.
    Role role = Role::garment;
    Declaration declared;
    Mesh mesh;
};

/// Parts on one skeleton, from the skin outwards.
struct Character {
    std::string name;
    Skeleton skeleton;
    std::vector<Part> parts;
};

/// Drawn triangles only.
std::size_t triangle_count(const Character& character);

}  // namespace fitgate
