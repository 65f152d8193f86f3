#pragma once

#include "qa/model/character.h"

namespace fitgate {

struct GivenKind {
    std::string glob;
    Kind kind = Kind::cloth;
};

/// What the user says of the parts. Each glob matches a node, mesh or material name.
struct Selection {
    std::vector<std::string> body;           ///< All that is skin.
    std::vector<std::string> exclude;        ///< What is dropped.
    std::vector<std::string> allow_through;  ///< What may show through the layers over it.
    std::vector<GivenKind> roles;            ///< A later one wins.
    std::vector<std::string> layers;         ///< Garments, from the inside out; a file's stem matches too.
    int influences = 0;                      ///< How many weights a vertex keeps; 0 for all.

    bool is_empty() const {
        return body.empty() && exclude.empty() && allow_through.empty() && roles.empty() && layers.empty();
    }
};

/// Null if no kind has that name.
std::optional<Kind> kind_named(std::string_view name);

/// For a message.
std::string kind_names();

/// Applies the files' declarations and the selection, splitting a part where a glob matches only some of its
/// materials. Returns whether they say which parts of the body's file are skin. Throws `InputError` for a glob that
/// matches nothing.
bool apply_selection(std::vector<Part>& parts, const Selection& selection, const std::string& body_file);

/// Gives each garment that one of the globs matches that glob's place as its layer.
void declare_layers(std::vector<Part>& parts, std::span<const std::string> layers);

/// Gives a part its kind, and the role that goes with it.
void set_kind(Part& part, Kind kind);

}  // namespace fitgate
