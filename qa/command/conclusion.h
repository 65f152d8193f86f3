#pragma once

#include <chrono>

#include "qa/command/command.h"
#include "qa/report/reporter.h"

namespace fitgate {

/// 0; 1 if a case failed; or 2 if one could not run, or none applied.
int exit_code_for(const RunRecord& record);

/// Runs every case again by running the whole command again.
Reproduction whole_command(const Console& console);

/// Under `--json`, prints `results.json`.
void print_results(const RunRecord& record, const Console& console);

/// Prints the notes, the worst causes, the verdict and the results, and returns the exit code.
int conclude(const RunRecord& record, const Console& console);

/// Writes `timings.json` with these fields, and returns the seconds since `start`.
double write_timings(const Path& folder, std::chrono::steady_clock::time_point start, const Json& fields);

}  // namespace fitgate
