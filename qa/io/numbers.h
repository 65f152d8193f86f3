#pragma once

#include <optional>
#include <string_view>

namespace fitgate {

/// A word that is one decimal number, "inf" or "nan" and nothing else, whatever the locale. It may not start with '+'.
std::optional<double> parse_decimal(std::string_view word);

/// The slower way that `parse_decimal` takes where `std::from_chars` reads only integers, as in Apple's libc++.
std::optional<double> parse_decimal_by_stream(std::string_view word);

}  // namespace fitgate
