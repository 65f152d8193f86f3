#pragma once

#include "qa/cli/command.h"

namespace fitgate {

// Checking files.
Command inspect_command();

// The generator.

// Takes.

}  // namespace fitgate
