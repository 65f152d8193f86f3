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

TableRow::TableRow(std::string_view line, const TableLayout& layout, std::string place)
    : version_(layout.version), fields_(1), place_(std::move(place)) {
    if (line.starts_with("<<<<<<< ")) refuse("a merge left its conflict markers here");
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '\t') {
            fields_.emplace_back();
        } else if (line[i] == '\\' && i + 1 < line.size()) {
            const std::size_t special = their_escapes.find(line[++i]);
            fields_.back() += special == std::string_view::npos ? line[i] : special_letters[special];
        } else {
            fields_.back() += line[i];
        }
    }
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
    const TableLayout* layout = &layouts.back();
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        line = line.substr(0, line.find_last_not_of(" \t") + 1);
        if (number == 1) layout = &layouts[version_stated(line, layouts.back().version, file) - 1];
        if (line.empty() || line.starts_with('#')) continue;
        take_row(TableRow(line, *layout, fmt::format("{}: line {}", file, number)));
    }
}

std::string format_table(const TableLayout& layout, std::span<const std::vector<std::string>> rows) {
    std::vector<std::string> lines;
    for (const std::vector<std::string>& row : rows) {
        std::string& line = lines.emplace_back(row[0].starts_with('#') || row[0].starts_with('<') ? "\\" : "");
        for (const std::string& field : row) {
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
