#pragma once

#include "qa/model/character.h"
#include "qa/shells/recipe.h"
#include "qa/shells/segment.h"

namespace fitgate::shell {

struct Shell {
    Part garment;             ///< On the body's skeleton, with one material that has no texture yet.
    segments::Hiding hiding;  ///< The segments that it covers wholly.
};

/// `body` has a part `seg_<segment>` for each segment. Throws `InputError` if the recipe does not suit it.
Shell make_shell(const Character& body, const Recipe& recipe);

/// The mask that goes with the recipe's shell on any body.
Image shell_mask(const Recipe& recipe);

/// What may be hidden on both of two bodies.
segments::Hiding common_hiding(segments::Hiding first, const segments::Hiding& second);

}  // namespace fitgate::shell
