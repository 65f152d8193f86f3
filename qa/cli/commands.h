#pragma once

#include "qa/cli/command.h"

namespace fitgate {

// Checking files.
Command check_command();
Command inspect_command();
Command pose_command();

// The generator.
Command build_command();
Command knobs_command();
Command contact_sheet_command();

// Takes.

}  // namespace fitgate
