#pragma once

#include "qa/report/run_record.h"

namespace fitgate {

/// The text of `summary.md`, for a pull request: the verdict and what has changed, with all else counted or folded
/// away. It has no pictures, and is under 60 KB however large the run.
std::string summary_markdown(const RunRecord& record);

}  // namespace fitgate
