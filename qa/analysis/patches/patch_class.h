#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// The one place that decides whether a patch is a fault. Its area and bone must be known.
PatchClass classify_patch(Frame& frame, const PosedCover& posed, const Patch& patch);

}  // namespace fitgate
