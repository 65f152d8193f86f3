#pragma once

#include <string>
#include <string_view>

namespace fitgate {

/// XXH3-128, as 32 hexadecimal digits.
std::string content_hash(std::string_view bytes);

}  // namespace fitgate
