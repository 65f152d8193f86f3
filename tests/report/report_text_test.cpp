#include <gmock/gmock.h>

#include "qa/report/junit.h"
#include "qa/report/quoting.h"
#include "tests/judge/made_up_cases.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

TEST(MarkdownText, MakesNoListOrLinkOfAName) {
    EXPECT_EQ(markdown_text("1. hero"), "1\\. hero");
    EXPECT_EQ(markdown_text("www.hero.glb"), "www\\.hero.glb");
    EXPECT_EQ(markdown_text("1.5 mm at calf_l"), "1.5 mm at calf_l");
}

TEST(VerdictLine, CountsCausesAndCases) {
    const RunRecord record = record_of({walk_case("a", {knee_fault()}), walk_case("b", {}), walk_case("c", {})});
    EXPECT_EQ(verdict_line(record.digest), "FAIL: 1 fault, 0 warnings. Cases: 1 fail, 2 pass.");
}

TEST(JunitXml, NamesTheFailureWhenAWarningComesFirst) {
    Finding warning = knee_fault();
    warning.severity = Severity::warn;
    warning.message = "A hem is close.";
    const RunRecord record = record_of({walk_case("knight", {warning, knee_fault()})});
    EXPECT_THAT(junit_xml(record), HasSubstr("<failure message=\"Trousers show.\""));
}

}  // namespace
}  // namespace fitgate::testing
