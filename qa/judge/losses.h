#pragma once

#include "gates/gate.h"
#include "qa/judge/standing.h"

namespace fitgate {

/// It is no gate that can be chosen: every suite with a baseline is held to it.
extern const GateInfo baseline_check;

/// Whether it says that some of a garment is gone. Its `outer` is then the garment.
bool is_loss(const Finding& finding);

/// Whether so much is gone that it comes before any other fault of the garment.
bool is_major_loss(const Finding& finding);

/// Fails one of a subject's cases for each garment that has lost cover or silhouette since the baseline. Where that has
/// no extents, a garment is still missed at a bone where it had a fault at rest.
void add_losses(const WornGarments& worn, const Baseline& baseline, double tolerance, std::span<JudgedCase> cases);

}  // namespace fitgate
