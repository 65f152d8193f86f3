#pragma once

#include "tests/support/harness.h"

namespace fitgate::testing {

/// Runs a line of shell in the folder, with the built `fitgate` first on the path.
Outcome run_shell(const ScratchFolder& folder, const std::string& line);

}  // namespace fitgate::testing
