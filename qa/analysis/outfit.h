#pragma once

#include "qa/model/asset.h"

namespace fitgate {

/// Each glob matches a node, mesh or material name.
struct Selection {
    std::vector<std::string> body;           ///< What is skin.
    std::vector<std::string> exclude;        ///< What is dropped.
    std::vector<std::string> allow_through;  ///< What may show through the layers over it.
};

struct Outfit {
    Character character;
    std::vector<std::string> notes;  ///< What was guessed, and what looks odd. They name no folder.
};

/// Puts the parts of all the assets on the skeleton of the first, by bone name, and gives each its role and a unique
/// name. Throws `InputError` for a garment on another skeleton, a file without meshes, or a glob that matches nothing.
Outfit assemble_outfit(std::span<const Asset> assets, const Selection& selection);

/// A short name for each file that no other in the list has: its stem, else with its extension or folders.
std::vector<std::string> distinct_labels(std::span<const std::string> files);

}  // namespace fitgate
