#include "qa/judge/table_text.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace fitgate {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

constexpr std::array<TableLayout, 2> two_columns{{{1, "name\treason"}, {2, "name\treason"}}};

TextRows rows_in(const std::string& text) {
    TextRows rows;
    read_table(text, two_columns, "t.tsv", [&](const TableRow& row) { rows.push_back({row[0], row[1]}); });
    return rows;
}

TEST(TableText, WritesNoCellThatASpreadsheetWouldWorkOut) {
    for (const std::string name : {"=1+1", "+1", "@SUM(A1)", "-1-1", "-A1", "\"quoted\""}) {
        const TextRows rows{{name, name}};
        const std::string text = format_table(two_columns[1], rows);
        EXPECT_THAT(text, ::testing::EndsWith(fmt::format("\n\\{0}\t\\{0}\n", name)));
        EXPECT_EQ(rows_in(text), rows);
    }
    EXPECT_THAT(format_table(two_columns[1], TextRows{{"-", "-0.1 2 -3"}}), ::testing::EndsWith("\n-\t-0.1 2 -3\n"));
}

TEST(TableText, ReadsCellsAsASpreadsheetQuotesThem) {
    const TextRows expected{{"a", "Seen, and \"meant\""}, {"b", "two\nlines"}};
    EXPECT_EQ(
        rows_in(
            "# fitgate baseline 2\t\r\n# name\treason\r\n\"a\"\t\"Seen, and \"\"meant\"\"\"\t\t\r\nb\t\"two\nlines\""),
        expected);
    EXPECT_EQ(rows_in("\"# fitgate baseline 1\"\t\n\"# name\"\t\"reason\"\n\"a\"\t\"b\"\n"), (TextRows{{"a", "b"}}));
    EXPECT_EQ(rows_in("# fitgate baseline 1\na\t\"b, c\"\n"), (TextRows{{"a", "b, c"}}));
}

TEST(TableText, KeepsTheQuotesThatVersion1WroteBare) {
    EXPECT_EQ(rows_in("# fitgate baseline 1\n\"a\"\t\"By design\" says art\nb\t\"open\nc\tshut\"\n"),
              (TextRows{{"\"a\"", "\"By design\" says art"}, {"b", "\"open"}, {"c", "shut\""}}));
}

}  // namespace
}  // namespace fitgate
