#include "qa/model/names.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "qa/model/error.h"

namespace fitgate {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

std::size_t next_utf8_character(std::string_view text, std::size_t at) {
    ++at;
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) ++at;
    return at;
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

bool glob_matches(std::string_view glob, std::string_view name) {
    std::size_t in_glob = 0;
    std::size_t in_name = 0;
    std::size_t last_star = std::string_view::npos;
    std::size_t name_at_star = 0;
    while (in_name < name.size()) {
        if (in_glob < glob.size() && glob[in_glob] == '*') {
            last_star = in_glob++;
            name_at_star = in_name;
        } else if (in_glob < glob.size() && glob[in_glob] == '?') {
            ++in_glob;
            in_name = next_utf8_character(name, in_name);
        } else if (in_glob < glob.size() && glob[in_glob] == name[in_name]) {
            ++in_glob;
            ++in_name;
        } else if (last_star != std::string_view::npos) {
            in_glob = last_star + 1;
            name_at_star = next_utf8_character(name, name_at_star);
            in_name = name_at_star;
        } else {
            return false;
        }
    }
    return glob.find_first_not_of('*', in_glob) == std::string_view::npos;
}

std::string nearest_name(std::string_view name, std::span<const std::string> candidates) {
    constexpr std::size_t longest_compared = 200;  // The comparison is quadratic.
    const std::string wanted = to_lower(name.substr(0, longest_compared));
    std::string nearest;
    std::size_t fewest_edits = std::numeric_limits<std::size_t>::max();
    for (const std::string& candidate : candidates) {
        const std::size_t edits = edit_distance(wanted, to_lower(candidate.substr(0, longest_compared)));
        if (edits < fewest_edits) {
            fewest_edits = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string_view bare_bone_name(std::string_view name) {
    const std::size_t separator = name.find_last_of(":|");
    if (separator != std::string_view::npos && separator + 1 < name.size()) name.remove_prefix(separator + 1);
    constexpr std::string_view mixamo = "mixamorig";
    if (name.starts_with(mixamo)) {
        const std::size_t start = name.find_first_not_of("0123456789_", mixamo.size());
        if (start != std::string_view::npos) name.remove_prefix(start);
    }
    return name;
}

std::string join(std::span<const std::string> words, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) text += separator;
        text += words[i];
    }
    return text;
}

void require_one_of(std::string_view word, std::span<const std::string> known, std::string_view kind,
                    std::string_view place) {
    if (std::ranges::find(known, word) != known.end()) return;
    constexpr std::size_t longest_quoted = 60;
    std::string shown(word.substr(0, longest_quoted));
    std::ranges::replace_if(
        shown, [](char c) { return c < ' ' || c > '~'; }, '?');
    throw InputError(fmt::format("{}: unknown {} \"{}\" (nearest: \"{}\").\nUse one of: {}.", place, kind, shown,
                                 nearest_name(shown, known), join(known)));
}

}  // namespace fitgate
