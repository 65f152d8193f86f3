#include "qa/judge/phrases.h"

#include <fmt/format.h>

#include "qa/model/names.h"

namespace fitgate {

std::string few_of(std::span<const std::string> items, std::size_t most, std::string_view separator) {
    if (items.size() <= most) return join(items, separator);
    return fmt::format("{} and {} more", join(items.first(most), separator), items.size() - most);
}

std::string count_with_noun(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace fitgate
