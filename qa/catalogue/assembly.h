#pragma once

#include <functional>

#include "qa/catalogue/catalogue.h"
#include "qa/outfit/outfit.h"

namespace fitgate::catalogue {

/// Gives a model by its path in the catalogue, or throws `InputError`.
using ModelSource = std::function<std::shared_ptr<const Asset>(const std::string& file)>;

/// How one part is coloured, beyond its own materials. Each file may be empty.
struct Finish {
    /// It replaces the albedo of a segment. On a head, its colour is the tint.
    std::string skin_tone;
    bool is_head = false;
    std::string mask;
    std::vector<Rgba> tints;  ///< For the mask's R, G, B and A.
    std::string logo;
};

struct Assembly {
    Outfit outfit;                 ///< Hidden segments are culled parts, which their garments declare that they cover.
    std::vector<Finish> finishes;  ///< One per part.
};

/// Dresses a character as the game does. A descriptor without a body gets the reference.
/// Throws `InputError` for a name that the catalogue lacks, or a file that does not go with the body.
Assembly assemble(const Catalogue& catalogue, const Descriptor& descriptor, const ModelSource& source);

/// A part of a head, hair or accessory file in the space of the bone that it hangs on. That is the file's own space,
/// unless the file has an armature with that bone.
Mesh in_bone_space(const Asset& asset, const Part& part, const std::string& bone);

}  // namespace fitgate::catalogue
