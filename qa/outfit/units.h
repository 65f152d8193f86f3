#pragma once

#include "qa/outfit/outfit.h"

namespace fitgate {

/// Throws `InputError` for a figure, or one part of it, whose size can only be a mistake of units. Notes a figure that
/// is merely very small or very large.
void require_plausible_units(const Character& character, std::vector<std::string>& notes);

}  // namespace fitgate
