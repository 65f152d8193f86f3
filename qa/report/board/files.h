#pragma once

#include <string_view>
#include <vector>

namespace fitgate {

/// A file of this folder, as it was built into the program.
std::string_view board_file(std::string_view name);
std::vector<std::string_view> board_file_names();

}  // namespace fitgate
