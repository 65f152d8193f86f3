#pragma once

#include <functional>

#include "qa/io/files.h"
#include "qa/report/run_record.h"

namespace fitgate {

/// The findings of one cause.
struct StoredCause {
    Standing kind = Standing::none;  ///< See `class_of`.
    std::string garment;
    /// The family, the inner part or else the code, and the outer part.
    std::set<std::array<std::string, 3>> places;
};

struct StoredWitness {
    std::string family;
    WornGarments worn;
    std::string portrait;
};

/// What a suite's `results.json` says besides its cases.
struct StoredRun {
    RunHeading heading;
    std::vector<std::string> stale_cases;
    std::map<std::string, StoredCause> causes = {};       ///< By id.
    std::map<std::string, StoredWitness> witnesses = {};  ///< By subject.
};

/// Reads the file without holding its cases, and hands each to `take_case` with its family. Findings lose their
/// message and remedy. Throws `InputError` for anything but the results of a suite.
StoredRun read_results(const Path& path,
                       const std::function<void(const StoredRun&, const std::string& family, CaseResult)>& take_case);

}  // namespace fitgate
