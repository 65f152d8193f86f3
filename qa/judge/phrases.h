#pragma once

#include <span>
#include <string>
#include <string_view>

namespace fitgate {

/// Such as "walk, run and 3 more".
std::string few_of(std::span<const std::string> items, std::size_t most, std::string_view separator = ", ");

/// Such as "1 fault" or "2 faults".
std::string count_with_noun(std::size_t count, std::string_view noun);

}  // namespace fitgate
