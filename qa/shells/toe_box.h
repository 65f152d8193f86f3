#pragma once

#include "qa/shells/pattern.h"

namespace fitgate::shell {

/// Replaces the front of each foot with a shoemaker's last: one ellipse for each slice, flat under the sole, that
/// holds all the skin of that slice, and convex along the foot. Throws `InputError`, opening with `file`, if the body
/// has no foot that can be closed so.
void box_in_toes(Pattern& pattern, const std::string& file);

}  // namespace fitgate::shell
