#pragma once

#include "gates/gate.h"

namespace fitgate {

/// The user's limits, with those that follow from them put first, so that the user's own still win. Default lengths
/// and areas follow the size of the figure, and a limit of `poke` holds in every gate that reports the same patches.
Limits effective_limits(const Limits& given, float figure_size);

}  // namespace fitgate
