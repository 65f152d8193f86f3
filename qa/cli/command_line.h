#pragma once

#include "gates/custom_gate.h"
#include "qa/command/feature.h"

namespace fitgate {

std::vector<Feature> all_features();

/// The gates and kinds of all of them.
Registry builtin_registry();

/// Runs `fitgate` with these words after the program's name, and these gates after its own. Returns the exit code, or
/// throws `std::invalid_argument` for a faulty gate. See `dispatch` for `only_parse`.
int run_command_line(const std::vector<std::string>& words, const Console& console,
                     std::span<const CustomGate> added = {}, bool only_parse = false);

}  // namespace fitgate
