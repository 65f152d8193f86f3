#include "qa/io/text.h"

#include <cmath>
#include <locale>

#include "qa/io/numbers.h"
#include "qa/model/names.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

TEST(Printable, ReplacesWhatXmlForbidsAndKeepsItsNeighbours) {
    EXPECT_EQ(printable("x\xEF\xBF\xBE\xEF\xBF\xBF"), "x\xEF\xBF\xBD\xEF\xBF\xBD");
    EXPECT_EQ(printable("\xEF\xBF\xA5\xEF\xBE\xBF"), "\xEF\xBF\xA5\xEF\xBE\xBF");
    EXPECT_EQ(printable("x\n\xEF\xBF"), "x \xEF\xBF\xBD");
}

TEST(Glob, AQuestionMarkIsOneCharacterOfAnyLength) {
    EXPECT_TRUE(glob_matches("caf?", "café"));
    EXPECT_TRUE(glob_matches("*_??.glb", "hero_帽子.glb"));
    EXPECT_FALSE(glob_matches("caf??", "café"));
    EXPECT_FALSE(glob_matches("*??x", "帽x"));
}

TEST(Decimals, AreReadAlikeBothWays) {
    for (const auto parse : {parse_decimal, parse_decimal_by_stream}) {
        EXPECT_EQ(parse("0.1"), 0.1);
        EXPECT_EQ(parse("-1.5E+3"), -1500);
        EXPECT_EQ(parse(".5"), 0.5);
        EXPECT_EQ(parse("7."), 7);
        EXPECT_EQ(parse("-Inf"), -std::numeric_limits<double>::infinity());
        EXPECT_TRUE(std::isnan(parse("-nan(ind)").value_or(0)));
        for (const char* word : {"", "-", "+1", " 1", "1 ", "1,5", "1.2.3", "1e", "0x10", "1e999", "--1", "nano"})
            EXPECT_FALSE(parse(word).has_value()) << word;
    }
}

TEST(Decimals, DoNotFollowTheLocale) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    EXPECT_EQ(parse_decimal_by_stream("1.5"), 1.5);
    std::locale::global(before);
}

}  // namespace
}  // namespace fitgate::testing
