#pragma once

#include "qa/judge/digest.h"

namespace fitgate {

/// Such as "trousers through long_coat, calf_l/r, walk frames 7–11, builds ≥ 1.1, all ages, in knight".
/// `examined` holds the values that the run visited in its families, and `everywhere` those of the whole run: two
/// sampled ages that both fail are not "all ages".
std::string scope_sentence(const Finding& worst, const Scope& scope, const AxisSets& examined,
                           const AxisSets& everywhere);

}  // namespace fitgate
