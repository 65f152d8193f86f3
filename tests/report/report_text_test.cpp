#include "qa/report/junit.h"
#include "qa/report/markdown.h"
#include "qa/report/quoting.h"
#include "qa/report/repair/repair_record.h"
#include "qa/report/takes/take_report.h"
#include "tests/judge/made_up_cases.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(MarkdownText, MakesNoListOrLinkOfAName) {
    EXPECT_EQ(markdown_text("1. hero"), "1\\. hero");
    EXPECT_EQ(markdown_text("www.hero.glb"), "www\\.hero.glb");
    EXPECT_EQ(markdown_text("1.5 mm at calf_l"), "1.5 mm at calf_l");
}

TEST(VerdictLine, CountsCausesAndCases) {
    const RunRecord record{.cases = {walk_case("a", {knee_fault()}), walk_case("b", {}), walk_case("c", {})}};
    EXPECT_EQ(verdict_line(record), "FAIL: 1 fault, 0 warnings. Cases: 1 fail, 2 pass.");
}

TEST(JunitXml, NamesTheFailureWhenAWarningComesFirst) {
    Finding warning = knee_fault();
    warning.severity = Severity::warn;
    warning.message = "A hem is close.";
    const RunRecord record{.cases = {walk_case("knight", {warning, knee_fault()})}};
    EXPECT_THAT(junit_xml(record, "out"), HasSubstr("<failure message=\"Trousers show.\""));
}

TEST(RepairReport, ClaimsNoCureWhenTheWrittenFilesCouldNotBeChecked) {
    RepairRecord record;
    record.before.subjects.push_back({"knight"});
    record.before.cases.push_back(walk_case("knight", {knee_fault()}));
    record.after.cases.push_back({"knight", "walk", "poke", Status::error, "a measurement is NaN"});
    const std::string text = repair_markdown(record);
    EXPECT_THAT(text, HasSubstr("**error** knight/walk/poke: a measurement is NaN"));
    EXPECT_THAT(text, Not(HasSubstr("% less")));
    EXPECT_THAT(text, Not(HasSubstr("no gate fails")));
}

TEST(TakeReport, TicksNoOutfitThatWasNotExamined) {
    PackRecord pack;
    pack.run.cases.push_back({"hero", "walk", "poke", Status::skipped, "nothing is worn"});
    EXPECT_THAT(take_report(pack), HasSubstr("- [ ] Nothing pokes through"));
    pack.run.cases[0].status = Status::pass;
    EXPECT_THAT(take_report(pack), HasSubstr("- [x] Nothing pokes through"));
}

}  // namespace
}  // namespace fitgate::testing
