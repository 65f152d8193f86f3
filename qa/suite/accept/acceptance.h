#pragma once

#include <vector>

#include "qa/io/files.h"

namespace fitgate {

struct AcceptOptions {
    Path results;                      ///< A run's `results.json`, or its folder.
    Path baseline;                     ///< Empty for the one that the run used.
    std::vector<std::string> filters;  ///< Globs over case ids. None means all.
    std::vector<std::string> faults;   ///< Likewise over `INNER/OUTER/BONE/CODE`.
    std::string reason;
    std::vector<std::string> causes = {};  ///< Ids. None means all.
};

/// Counts of faults, but for the last.
struct Acceptance {
    Path baseline;
    std::size_t accepted = 0;
    std::size_t kept = 0;
    std::size_t renewed = 0;  ///< Known under an earlier analysis, and given the figures of this one.
    std::size_t retired = 0;
    std::size_t cases_in_error = 0;
};

/// Makes the baseline agree with the cases that were examined and match a filter, with one row for each fault.
/// One that is already known keeps its figures, so that they cannot creep, unless it has shrunk or they
/// are of an earlier analysis.
/// Throws `InputError` before it writes anything.
Acceptance accept_results(const AcceptOptions& options);

/// Where a baseline keeps a picture as it was accepted.
Path accepted_picture_path(const Path& baseline, const std::string& name);

}  // namespace fitgate
