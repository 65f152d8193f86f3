#pragma once

#include <string>
#include <vector>

namespace fitgate {

/// What is wrong with these words as a command line, without running it; empty if nothing.
std::string usage_problem(const std::vector<std::string>& words);

}  // namespace fitgate
