#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fitgate {

/// XXH3-128, as 32 hexadecimal digits.
std::string content_hash(std::string_view bytes);

/// That of a file's bytes; empty if it cannot be read.
std::string file_hash(const std::filesystem::path& file);

}  // namespace fitgate
