#pragma once

#include "qa/analysis/catalogue/catalogue.h"
#include "qa/model/character.h"
#include "qa/tailor/shell/recipe.h"

namespace fitgate::shell {

struct Shell {
    Part garment;              ///< On the body's skeleton, with one material that has no texture yet.
    catalogue::Hiding hiding;  ///< The segments that it covers wholly.
};

/// `body` has a part `seg_<segment>` for each segment. Throws `InputError` if the recipe does not suit it.
Shell make_shell(const Character& body, const Recipe& recipe);

/// The mask that goes with the recipe's shell on any body.
Image shell_mask(const Recipe& recipe);

/// What may be hidden on both of two bodies.
catalogue::Hiding common_hiding(catalogue::Hiding first, const catalogue::Hiding& second);

}  // namespace fitgate::shell
