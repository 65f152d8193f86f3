#include "qa/takes/files/take_registry.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// A cell's words without emphasis, code marks or a link's address.
std::string plain_cell(std::string_view cell) {
    constexpr std::string_view dressing = " \t`*[]~\xC2\xA0";
    cell = cell.substr(0, cell.find("]("));
    const std::size_t first = cell.find_first_not_of(dressing);
    if (first == std::string_view::npos) return "";
    return std::string(cell.substr(first, cell.find_last_not_of(dressing) - first + 1));
}

/// A cell's first word, without the backslashes that Markdown editors add or the underscores of emphasis.
std::string id_in(std::string cell) {
    std::erase(cell, '\\');
    std::string id = cell.substr(0, cell.find_first_of(" \t`*[]~(<,;\xC2"));
    if (!id.starts_with('_')) return id;
    id.erase(id.find_last_not_of('_') + 1);
    return id.erase(0, id.find_first_not_of('_'));
}

/// Empty for a line that is no row.
std::vector<std::string> cells_of_row(std::string_view line) {
    if (line.find('|') == std::string_view::npos) return {};
    line.remove_prefix(line.find_first_not_of(" \t"));
    if (line.starts_with('|')) line.remove_prefix(1);
    std::vector<std::string> cells;
    for (std::size_t start = 0, end = 0; end <= line.size(); ++end) {
        if (end < line.size() && (line[end] != '|' || (end > 0 && line[end - 1] == '\\'))) continue;
        cells.push_back(plain_cell(line.substr(start, end - start)));
        start = end + 1;
    }
    return cells;
}

/// A comment between two rows must not end their table.
std::string without_comments(std::string_view text) {
    std::string kept;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = text.find("<!--", at);
        const std::size_t end = text.find("-->", start);
        if (end == std::string_view::npos) return kept.append(text.substr(at));
        kept += text.substr(at, start - at);
        at = end + 3;
    }
    return kept;
}

/// A registry that states no version is of the first.
bool states_a_newer_version(std::string_view text) {
    constexpr std::string_view opening = "<!-- fitgate registry ";
    const std::size_t at = text.find(opening);
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + opening.size());
    const std::string_view version = text.substr(0, text.find_first_not_of(decimal_digits));
    return !version.empty() && version != "1";
}

std::string_view stem_of_id(std::string_view id) {
    return id.substr(0, id.find_last_not_of(decimal_digits) + 1);
}

}  // namespace

bool TakeRegistry::holds(std::string_view id) const {
    return std::any_of(ids.begin(), ids.end(),
                       [&](const std::string& known) { return to_lower(known) == to_lower(id); });
}

TakeRegistry read_take_registry(const Path& path) {
    std::error_code error;
    TakeRegistry registry{.exists = std::filesystem::exists(path, error)};
    if (!registry.exists) return registry;
    std::string text;
    try {
        text = read_text(path);
    } catch (const InputError&) {
        registry.problem = "it is empty or cannot be read";
        return registry;
    }
    if (states_a_newer_version(text)) {
        registry.problem = "its format is for a newer fitgate";
        return registry;
    }
    text = without_comments(text);
    registry.problem = "it holds no table";
    std::vector<std::string> previous;
    constexpr std::size_t outside_table = std::string::npos;
    std::size_t id_column = outside_table;
    for (std::size_t start = 0; start < text.size(); start = text.find_first_not_of("\r\n", start)) {
        const std::string_view line = std::string_view(text).substr(start, text.find_first_of("\r\n", start) - start);
        start += line.size();
        std::vector<std::string> cells = cells_of_row(line);
        if (cells.empty()) {
            if (line.find_first_not_of(" \t") != std::string_view::npos) id_column = outside_table;
        } else if (line.find('-') != std::string_view::npos &&
                   line.find_first_not_of("|-: \t") == std::string_view::npos) {
            const auto is_id = [](const std::string& head) {
                return glob_matches("id", to_lower(head)) || glob_matches("* id", to_lower(head));
            };
            const auto head = std::find_if(previous.begin(), previous.end(), is_id);
            id_column = head == previous.end() ? 0 : head - previous.begin();
            registry.problem.clear();
        } else if (id_column < cells.size() && !cells[id_column].empty()) {
            registry.ids.push_back(id_in(cells[id_column]));
        }
        previous = std::move(cells);
    }
    return registry;
}

std::string next_free_id(const TakeRegistry& registry, std::string_view like) {
    constexpr std::size_t most_digits = 9;
    std::string stem(stem_of_id(like));
    std::size_t width = std::min(like.size() - stem.size(), most_digits);
    long highest = 0;
    if (width == 0) {
        if (!stem.ends_with('_')) stem += '_';
        width = 2;
        highest = registry.holds(like) ? 1 : 0;
    }
    for (const std::string& id : registry.ids) {
        const std::string number = id.substr(stem_of_id(id).size());
        if (to_lower(stem_of_id(id)) != to_lower(stem) || number.empty() || number.size() > most_digits) continue;
        highest = std::max(highest, std::stol(number));
    }
    return fmt::format("{}{:0{}}", stem, highest + 1, width);
}

bool is_valid_take_id(std::string_view id) {
    constexpr std::size_t longest_id = 64;
    const auto is_alphanumeric = [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; };
    const auto is_allowed = [&](char letter) { return is_alphanumeric(letter) || letter == '_' || letter == '-'; };
    return !id.empty() && id.size() <= longest_id && is_alphanumeric(id[0]) &&
           std::all_of(id.begin(), id.end(), is_allowed) && !to_lower(id).ends_with("_pp");
}

}  // namespace fitgate
