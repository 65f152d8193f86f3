#pragma once

#include <string_view>

namespace fitgate {

/// The bytes of a file in this folder, which cmake/embed.cmake builds into the program.
std::string_view board_file(std::string_view name);

}  // namespace fitgate
