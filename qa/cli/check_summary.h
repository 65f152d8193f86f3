#pragma once

#include "qa/cli/command.h"
#include "qa/io/files.h"
#include "qa/report/run_record.h"

namespace fitgate {

/// The notes, the worst causes and the verdict of one subject's run, whose reports are in `folder`.
void print_check_summary(const RunRecord& record, const Path& folder, const Console& console);

}  // namespace fitgate
