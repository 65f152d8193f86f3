#pragma once

#include <functional>

#include "qa/io/files.h"
#include "qa/report/run_record.h"

namespace fitgate {

/// What a suite's `results.json` says besides its cases.
struct StoredRun {
    RunHeading heading;
    std::vector<std::string> stale_cases;
};

/// Reads the file without holding its cases, and hands each to `take_case` with its family. Findings lose their
/// message and remedy. Throws `InputError` for anything but the results of a suite.
StoredRun read_results(const Path& path,
                       const std::function<void(const StoredRun&, const std::string& family, CaseResult)>& take_case);

}  // namespace fitgate
