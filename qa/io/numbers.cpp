#include "qa/io/numbers.h"

#include <charconv>
#include <limits>
#include <locale>
#include <sstream>

#include "qa/model/names.h"

namespace fitgate {

std::optional<double> parse_decimal(std::string_view word) {
#ifdef __cpp_lib_to_chars
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
    return value;
#else
    return parse_decimal_by_stream(word);
#endif
}

std::optional<double> parse_decimal_by_stream(std::string_view word) {
    const bool is_negative = word.starts_with('-');
    const std::string unsigned_word = to_lower(word.substr(is_negative ? 1 : 0));
    if (unsigned_word == "nan" || (unsigned_word.starts_with("nan(") && unsigned_word.ends_with(')')))
        return std::numeric_limits<double>::quiet_NaN();
    if (unsigned_word == "inf" || unsigned_word == "infinity")
        return (is_negative ? -1 : 1) * std::numeric_limits<double>::infinity();
    // A stream would also take blanks, a plus and hexadecimal.
    if (word.starts_with('+') || unsigned_word.find_first_not_of("0123456789.e+-") != std::string::npos)
        return std::nullopt;

    std::istringstream stream{std::string(word)};
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !stream.eof()) return std::nullopt;
    return value;
}

}  // namespace fitgate
