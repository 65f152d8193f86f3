#pragma once

#include <span>

#include "qa/model/finding.h"

namespace fitgate {

struct Fitting;

/// Sets the case's status from its findings, unless it is already `skipped` or `error`.
/// A figure that is not finite makes it an error: a NaN is never a pass.
void judge(CaseResult& result);

/// The status that deserves attention most; `skipped` if there are no cases.
Status worst_status(std::span<const CaseResult> cases);

/// Turns failures into warnings where a part at fault declares the case's clip advisory, whichever gate found them.
void excuse_advisory_faults(const Fitting& fitting, CaseResult& result);

}  // namespace fitgate
