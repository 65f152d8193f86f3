#pragma once

#include "qa/repair/mend/workpiece.h"

namespace fitgate::repair {

/// The garments of the last of `reference`'s files, carried from its skin onto `body`: in the body's rest pose, as far
/// off its skin as they were off the reference's, and still with their old weights. The two skins need share nothing
/// but their bones' names. Any skin in that file is hidden. Throws `InputError` if no garment covers the reference.
Revision carry_over(const Workpiece& reference, const Character& body);

/// The parts of a revision that are not hidden, as a file to put on a body.
Asset worn_parts(const Revision& revision);

/// Puts those parts back, once they are mended.
void replace_worn_parts(Revision& revision, Asset mended);

}  // namespace fitgate::repair
