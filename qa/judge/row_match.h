#pragma once

#include "qa/judge/standing.h"

namespace fitgate {

/// How far a figure may stray from the accepted one.
double slack_of(std::string_view figure, double accepted, double tolerance);

/// Gives each `fresh` comparison of `judged` the row of the baseline that answers for that finding of `result`, and
/// lists the case's own rows that are left over as fixed.
void match_rows(const CaseResult& result, const Baseline& baseline, double tolerance, int analysis, JudgedCase& judged);

}  // namespace fitgate
