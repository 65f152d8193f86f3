#include <algorithm>

#include <fmt/format.h>

#include "qa/io/detail/scan.h"
#include "qa/io/numbers.h"
#include "qa/io/text.h"

namespace fitgate {
namespace {

bool is_blank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

}  // namespace

std::string_view Words::word() {
    std::size_t start = 0;
    while (start < text.size() && is_blank(text[start])) ++start;
    std::size_t end = start;
    while (end < text.size() && !is_blank(text[end])) ++end;
    const std::string_view found = text.substr(start, end - start);
    text.remove_prefix(end);
    return found;
}

std::string_view Words::line() {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    const std::string_view found = text.substr(0, end);
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return found;
}

std::string_view Words::rest() {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

double Words::number() {
    std::string_view digits = word();
    if (digits.empty()) throw DamagedFile("a number is missing");
    if (digits.starts_with('+')) digits.remove_prefix(1);
    if (const std::optional<double> value = parse_decimal(digits)) return *value;
    // Windows prints NaN and infinity as "-1.#IND00" and the like.
    if (digits.find("1.#") != std::string_view::npos) return std::numeric_limits<double>::quiet_NaN();
    std::string with_point(digits);
    std::replace(with_point.begin(), with_point.end(), ',', '.');
    if (const std::optional<double> value = parse_decimal(with_point)) return *value;
    throw DamagedFile(fmt::format("\"{}\" is not a number", printable(digits.substr(0, 40))));
}

Vec3 Words::vector() {
    Vec3 values;
    for (float& value : values) value = static_cast<float>(number());
    return values;
}

}  // namespace fitgate
