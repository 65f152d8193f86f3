#pragma once

#include "qa/report/run_record.h"

namespace fitgate {

// What a reader may type next, for a POSIX shell. Each is empty where it does not apply.

/// Runs the example's case again.
std::string rerun_command(const RunRecord& record, const Example& example);

/// Writes the example as a GLB.
std::string export_command(const RunHeading& heading, const Example& example);

/// Takes this cause, and no other, into the baseline. The reason is left to be typed after it.
std::string accept_command(const RunRecord& record, const Cause& cause);

/// Repairs the outfit on which the cause is worst, if cloth that is moved or weighted anew would end it.
std::string fix_command(const RunRecord& record, const Cause& cause);

}  // namespace fitgate
