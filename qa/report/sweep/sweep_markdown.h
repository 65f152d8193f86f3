#pragma once

#include "qa/report/sweep/sweep_record.h"

namespace fitgate {

/// The text of a suite's `report.md`: the verdict, each cause with its picture and remedy, then what was examined.
std::string sweep_markdown(const SweepRecord& record);

/// The text of `summary.md`, for a pull request: no pictures, and under 60 KB however large the run.
std::string sweep_summary(const SweepRecord& record);

}  // namespace fitgate
