#pragma once

#include <limits>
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

/// What a part is, which decides what counts as a fault of it. The first two have the role `skin`.
enum class Kind {
    skin,
    feature,  ///< Of the body, but not its skin: eyes, teeth, lashes, decals.
    hair,
    cloth,
    gear,  ///< Worn or held, and rigid.
};

inline constexpr std::array all_kinds{Kind::skin, Kind::feature, Kind::hair, Kind::cloth, Kind::gear};

std::string_view to_string(Kind kind);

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
    /// Whatever else the file says, as text by name.
    std::map<std::string, std::string> traits = {};
};

struct Part {
    std::string name;       ///< Its node's; unique within a character.
    std::string mesh_name;  ///< For matching globs.
    std::string file;       ///< As the user wrote it, for errors; never stored in results.
    Role role = Role::garment;
    Declaration declared;
    Mesh mesh;
    std::optional<Kind> kind = {};  ///< Once it has been worked out; see `kind_of`.
    bool is_hidden = false;         ///< Its file tells engines not to draw it.
    /// The levels of detail at which it is drawn, from 0 for the finest.
    int first_level = 0;
    int last_level = std::numeric_limits<int>::max();
    /// How many triangles an engine draws, if the mesh has been cut along its alpha mask.
    std::optional<std::size_t> uncut_triangles = {};
    /// A mesh's weights always add up to 1. This has, by source vertex, what they added up to in the file, where not 1.
    std::map<std::uint32_t, float> file_weight_sums = {};
    /// What someone opens to change it, if that is more than the part itself: its file's label.
    std::string garment = {};
};

/// A part whose kind has not been worked out has the one that its role suggests.
Kind kind_of(const Part& part);

/// Its `file_weight_sums`, one for each vertex of its mesh.
std::vector<float> weight_sums_of(const Part& part);

/// A VRM's name for several morph targets at once, such as "blink".
struct Expression {
    enum class Override { none, block, blend };
    std::string name;
    std::map<std::string, float> weights;  ///< By `MorphTarget::channel`.
    bool is_binary = false;
    /// What it does to the expressions of the eyelids, the gaze and the mouth.
    std::array<Override, 3> overrides{};
};

/// Parts on one skeleton, from the skin outwards.
struct Character {
    std::string name;
    Skeleton skeleton;
    std::vector<Part> parts;
    std::vector<Expression> expressions = {};
};

/// Drawn triangles only.
std::size_t triangle_count(const Character& character);

}  // namespace fitgate
