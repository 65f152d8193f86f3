#pragma once

#include "qa/catalogue/catalogue.h"

namespace fitgate::catalogue {

/// A rigid file that a descriptor asks for.
struct Mount {
    std::string file;
    std::string bone;  ///< Empty for an unknown slot.
    std::optional<Rgba> tint;
};

/// The head, hair, facial hair, eyebrows and accessories. Bald is no hair.
std::vector<Mount> mounts_of(const Catalogue& catalogue, const Descriptor& descriptor);

/// A phrase for each thing that the descriptor names and the catalogue lacks. Variants for single bodies are not
/// looked for.
std::vector<std::string> dangling_names(const Catalogue& catalogue, const Descriptor& descriptor);

}  // namespace fitgate::catalogue
