#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// Sets the patch's `depth_m` and `deepest_m`. The depth is a true distance at a point of the patch, so it is never
/// too large; the search may stop a few percent short of the greatest.
void find_deepest_point(const PosedCover& posed, Patch& patch);

}  // namespace fitgate
