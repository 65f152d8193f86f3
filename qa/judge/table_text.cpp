#include "qa/judge/table_text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <sstream>

#include <fmt/format.h>

#include "qa/io/numbers.h"
#include "qa/io/text.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

constexpr std::string_view version_prefix = "# fitgate baseline ";
constexpr std::string_view special_letters = "\t\n\r\\";
constexpr std::string_view their_escapes = "tnr\\";

std::vector<std::string> words_of(const std::string& field) {
    std::istringstream stream(field);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::string unescaped(const std::string& cell) {
    std::string field;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        const bool is_escaped = cell[i] == '\\' && i + 1 < cell.size();
        const char letter = cell[is_escaped ? ++i : i];
        const std::size_t special = is_escaped ? their_escapes.find(letter) : std::string_view::npos;
        field += special == std::string_view::npos ? letter : special_letters[special];
    }
    return field;
}

/// Whether a spreadsheet would take the field for a formula, or for one in quotes.
bool needs_a_guard(const std::string& field) {
    if (!field.starts_with('-')) return field.find_first_of("=+@\"") == 0;
    return field != "-" && !std::ranges::all_of(words_of(field), [](const std::string& word) {
               return parse_decimal(word).has_value();
           });
}

/// The length of the cell in quotes that the text starts with, or 0.
std::size_t quoted_length(std::string_view text) {
    if (!text.starts_with('"')) return 0;
    std::size_t end = text.find('"', 1);
    while (end != std::string_view::npos && text.substr(end).starts_with("\"\"")) end = text.find('"', end + 2);
    return end != std::string_view::npos &&
                   (end + 1 == text.size() || text.substr(end + 1).find_first_of("\t\r\n") == 0)
               ? end + 1
               : 0;
}

/// Takes one row off the text. Where quotes `may_be_own`, only those count that a spreadsheet would have needed.
std::vector<std::string> take_cells(std::string_view& text, bool may_be_own) {
    std::vector<std::string> cells;
    for (bool goes_on = true; goes_on;) {
        const std::size_t length = quoted_length(text);
        const std::string_view inside = length == 0 ? "" : text.substr(1, length - 2);
        const bool is_own = may_be_own && (inside.find_first_of("\",;") == std::string_view::npos ||
                                           inside.find_first_of("\t\r\n") != std::string_view::npos);
        const bool is_quoted = length > 0 && !is_own;
        std::string& cell = cells.emplace_back(is_quoted ? "" : text.substr(0, text.find_first_of("\t\r\n")));
        for (std::size_t i = 0; is_quoted && i < inside.size(); i += inside[i] == '"' ? 2 : 1) cell += inside[i];
        text.remove_prefix(is_quoted ? length : cell.size());
        goes_on = text.starts_with('\t');
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    // Editors leave spaces at the end of a line, and spreadsheets empty cells.
    while (!cells.empty() && cells.back().erase(cells.back().find_last_not_of(' ') + 1).empty()) cells.pop_back();
    return cells;
}

int version_stated(std::string_view line, int newest, std::string_view file) {
    int found = 0;
    if (line.starts_with(version_prefix))
        std::from_chars(line.data() + version_prefix.size(), line.data() + line.size(), found);
    if (found > newest) {
        throw InputError(fmt::format(
            "{}: this baseline is of version {}, and this fitgate reads up to {}.\nUpgrade it.", file, found, newest));
    }
    if (found > 0) return found;
    throw InputError(fmt::format("{}: line 1 should be \"{}{}\".\nRestore the file from version control.", file,
                                 version_prefix, newest));
}

}  // namespace

TableRow::TableRow(std::span<const std::string> cells, const TableLayout& layout, std::string place)
    : version_(layout.version), place_(std::move(place)) {
    if (cells[0].starts_with("<<<<<<< ")) refuse("a merge left its conflict markers here");
    std::ranges::transform(cells, std::back_inserter(fields_), unescaped);
    const std::size_t field_count = std::count(layout.columns.begin(), layout.columns.end(), '\t') + 1;
    if (fields_.size() != field_count)
        refuse(fmt::format("expected {} fields with tabs between, found {}", field_count, fields_.size()));
}

void TableRow::refuse(std::string_view problem) const {
    throw InputError(
        fmt::format("{}: {}.\nDelete the line, run the suite, and accept its results again.", place_, problem));
}

double TableRow::number(const std::string& word) const {
    const std::optional<double> value = parse_decimal(word);
    if (!value || !std::isfinite(*value)) refuse(fmt::format("\"{}\" is not a number", printable(word)));
    return *value;
}

std::vector<double> TableRow::numbers(std::size_t field, std::size_t count) const {
    constexpr double largest = 1e9;
    std::vector<double> values;
    for (const std::string& word : words_of(fields_[field]))
        values.push_back(std::clamp(number(word), -largest, largest));
    if (values.size() != count) refuse(fmt::format("expected {} numbers in field {}", count, field + 1));
    return values;
}

std::vector<std::pair<std::string, std::string>> TableRow::settings(std::size_t field) const {
    std::vector<std::pair<std::string, std::string>> found;
    for (const std::string& word : words_of(fields_[field])) {
        if (word == "-") continue;
        const std::size_t equals = word.rfind('=');
        if (equals == std::string::npos) refuse(fmt::format("expected name=value, found \"{}\"", printable(word)));
        found.emplace_back(word.substr(0, equals), word.substr(equals + 1));
    }
    return found;
}

void read_table(std::string_view text, std::span<const TableLayout> layouts, std::string_view file,
                const std::function<void(const TableRow&)>& take_row) {
    if (text.empty()) return;
    const bool quotes_all_text = text.starts_with('"');
    const std::vector<std::string> heading = take_cells(text, false);
    const TableLayout& layout =
        layouts[version_stated(heading.empty() ? "" : heading[0], layouts.back().version, file) - 1];
    for (std::size_t number = 2; !text.empty(); ++number) {
        // Version 1 wrote a field's own quotes bare.
        const std::vector<std::string> cells = take_cells(text, layout.version == 1 && !quotes_all_text);
        if (cells.empty() || cells[0].starts_with('#')) continue;
        take_row(TableRow(cells, layout, fmt::format("{}: line {}", file, number)));
    }
}

std::string format_table(const TableLayout& layout, std::span<const std::vector<std::string>> rows) {
    std::vector<std::string> lines;
    for (const std::vector<std::string>& row : rows) {
        std::string& line = lines.emplace_back(row[0].starts_with('#') || row[0].starts_with('<') ? "\\" : "");
        for (const std::string& field : row) {
            if (needs_a_guard(field)) line += '\\';
            for (const char letter : field) {
                const std::size_t special = special_letters.find(letter);
                if (special != std::string_view::npos) line += '\\';
                line += special == std::string_view::npos ? letter : their_escapes[special];
            }
            line += '\t';
        }
        line.back() = '\n';
    }
    std::sort(lines.begin(), lines.end());
    std::string text = fmt::format("{}{}\n# {}\n", version_prefix, layout.version, layout.columns);
    for (const std::string& line : lines) text += line;
    return text;
}

}  // namespace fitgate
