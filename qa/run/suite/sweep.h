#pragma once

#include "qa/run/suite/shard_file.h"
#include "qa/run/suite/suite.h"

namespace fitgate {

/// Which of a suite's cases to take.
struct SweepScope {
    std::vector<std::string> filters;  ///< Globs over case ids, of which one must match. None means every case.
    std::optional<Shard> shard;
};

struct SweepProgress {
    std::size_t subjects = 0;
    std::size_t subjects_done = 0;
    std::size_t cases_run = 0;
    std::size_t cases_cached = 0;
};

struct SweepOptions {
    SweepScope scope;
    Path cache;  ///< Empty for none.
    Path out;
    std::size_t most_pictured = 0;
    /// Called after each subject, from one thread at a time.
    std::function<void(const SweepProgress&)> on_progress;
};

/// A record, with the baseline that it points into.
struct FinishedSweep {
    std::unique_ptr<const Baseline> baseline;
    SweepRecord record;
};

/// Calls `visit` on each case in scope, in order. Throws `InputError` if a filter matches none.
void list_cases(const Suite& suite, const SweepScope& scope,
                const std::function<void(const Subject&, const CaseName&)>& visit);

/// Runs the cases in scope, and writes the reports.
FinishedSweep run_sweep(const Suite& suite, const SweepOptions& options);

}  // namespace fitgate
