#pragma once

#include "qa/suite/shard_file.h"
#include "qa/suite/suite.h"

namespace fitgate {

/// Which of a suite's cases to take.
struct SuiteScope {
    std::vector<std::string> filters;  ///< Globs over case ids, of which one must match. None means every case.
    std::optional<Shard> shard;
};

struct SuiteProgress {
    std::size_t subjects = 0;
    std::size_t subjects_done = 0;
    std::size_t cases_run = 0;
    std::size_t cases_cached = 0;
};

struct SuiteOptions {
    SuiteScope scope;
    Path cache;  ///< Empty for none.
    Path out;
    std::size_t most_pictured = 0;
    /// Called after each subject, from one thread at a time.
    std::function<void(const SuiteProgress&)> on_progress;
    /// Told why the cache could not be written. The run goes on without it.
    std::function<void(const std::string&)> on_cache_problem = {};
};

/// Calls `visit` on each case in scope, in order. Throws `InputError` if a filter matches none.
void list_cases(const Suite& suite, const SuiteScope& scope,
                const std::function<void(const Subject&, const CaseName&)>& visit);

/// Runs the cases in scope, and writes the reports.
RunRecord run_suite(const Suite& suite, const SuiteOptions& options);

}  // namespace fitgate
