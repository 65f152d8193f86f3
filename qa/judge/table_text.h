#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace fitgate {

// The text of a baseline's files: a version, the columns' names, then one row a line with tabs between its fields.
// `\t`, `\n` and `\r` stand for those characters, and `\` before any other for that one. A line that starts with `#` is
// a comment. A cell may be in quotes, as a spreadsheet saves it.

struct TableLayout {
    int version;
    std::string_view columns;  ///< With tabs between.
};

/// Whatever cannot be read is an `InputError` that names the file and the line.
class TableRow {
public:
    TableRow(std::span<const std::string> cells, const TableLayout& layout, std::string place);

    /// Of the file that it is from.
    int version() const { return version_; }
    const std::string& place() const { return place_; }
    const std::string& operator[](std::size_t field) const { return fields_[field]; }

    double number(const std::string& word) const;
    /// Exactly `count` of them, with spaces between.
    std::vector<double> numbers(std::size_t field, std::size_t count) const;
    /// Words of the form `name=value`; a lone `-` is none.
    std::vector<std::pair<std::string, std::string>> settings(std::size_t field) const;

    [[noreturn]] void refuse(std::string_view problem) const;

private:
    int version_;
    std::vector<std::string> fields_;
    std::string place_;
};

/// `layouts` has every version, from 1. An empty text has no rows.
void read_table(std::string_view text, std::span<const TableLayout> layouts, std::string_view file,
                const std::function<void(const TableRow&)>& take_row);

/// Sorts the lines.
std::string format_table(const TableLayout& layout, std::span<const std::vector<std::string>> rows);

}  // namespace fitgate
