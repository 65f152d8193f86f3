#pragma once

#include "qa/cli/command.h"
#include "qa/cli/terminal.h"
#include "qa/run/suite/sweep.h"

namespace fitgate {

void show_sweep_progress(const SweepProgress& progress, ProgressBar& bar);

/// Prints the causes and the verdict, and returns the exit code.
int conclude_sweep(const SweepRecord& record, const Path& folder, const Console& console);

}  // namespace fitgate
