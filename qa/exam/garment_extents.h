#pragma once

#include "qa/analysis/rest/fitting.h"
#include "qa/judge/extent.h"

namespace fitgate {

/// Adds how much there is of each garment at rest. `worn` must name the garment of each part.
void measure_extents(const Fitting& fitting, WornGarments& worn);

}  // namespace fitgate
