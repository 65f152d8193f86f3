#pragma once

#include "qa/model/character.h"

namespace fitgate {

enum class SkinSearch {
    none,             ///< The user or the files have said which parts of the body are skin.
    body_file,        ///< The first file is the body, and the others are worn on it.
    whole_character,  ///< One file holds it all.
};

/// Gives each part that lacks one its kind, from shape, weights, materials and colour, and from names last. A part
/// with materials of several kinds is split, and the new parts are named `Part.Material`. With no `body_file`, nothing
/// becomes skin that is not so already.
void work_out_kinds(Character& character, SkinSearch search, const std::string& body_file);

}  // namespace fitgate
