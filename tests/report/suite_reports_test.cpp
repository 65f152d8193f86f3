#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "qa/report/reporter.h"
#include "tests/judge/made_up_cases.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// Gives one character's 3 ages x 4 builds to the reporter. `findings_at` sees each body's age and build.
void report_family(Reporter& reporter, const std::string& family,
                   const std::function<std::vector<Finding>(const std::string&, double)>& findings_at) {
    for (const std::string age : {"child", "adult", "elder"}) {
        for (const double build : {0.9, 1.0, 1.1, 1.2}) {
            const std::string value = fmt::format("{}", build);
            const Variant variant{
                family, {{"ages", age}, {"builds", value}}, age, value, build + (age == "adult" ? 0 : 1)};
            const std::string name = fmt::format("{}:{}-{}", family, age, value);
            reporter.take({name}, {{variant, {walk_case(name, findings_at(age, build))}}})();
        }
    }
}

Digest digest_of_knight(const std::function<std::vector<Finding>(const std::string&, double)>& findings_at) {
    const ScratchFolder folder;
    Reporter reporter({"suite.json"}, {}, folder / "out");
    report_family(reporter, "knight", findings_at);
    return std::move(reporter).finish({}).digest;
}

TEST(Causes, SayWhereAFaultStartsAndGiveItsSmallestExample) {
    const Digest digest = digest_of_knight([](const std::string& age, double build) {
        Finding finding = knee_fault(age == "elder" ? 10 * build : 5 * build);
        if (build < 1.05) finding.severity = Severity::warn;
        return std::vector{finding};
    });
    ASSERT_EQ(digest.causes.size(), 1U);
    const Cause& cause = digest.causes[0];
    EXPECT_EQ(cause.sentence, "trousers through coat, calf_l, walk frames 7–11, builds ≥ 1.1, all ages, in knight");
    EXPECT_EQ(cause.scope.case_numbers.size(), 6U);
    EXPECT_EQ(digest.sites[0].smallest.judged.result.subject, "knight:adult-1.1");
    EXPECT_EQ(digest.sites[0].worst().judged.result.subject, "knight:elder-1.2");
}

TEST(Causes, ListValuesThatAreNoRange) {
    const Digest digest = digest_of_knight([](const std::string& age, double build) {
        return std::vector<Finding>(age == "child" && (build < 0.95 || build > 1.15) ? 1 : 0, knee_fault());
    });
    EXPECT_THAT(digest.causes.at(0).sentence, HasSubstr("age child, builds 0.9/1.2, in knight"));
}

TEST(Causes, ShowAFaultOnceHoweverManyGatesSeeIt) {
    const ScratchFolder folder;
    Finding seen = knee_fault();
    seen.code = "chromakey.clip-through";
    seen.bone = "thigh_l";
    seen.figures = {{"pixels", 9000}};
    Reporter reporter({"suite.json"}, {}, folder / "out");
    reporter.take({"a"}, {{{"a"}, {walk_case("a", {knee_fault()}), walk_case("a", {seen}, "chromakey")}}})();
    const Digest digest = std::move(reporter).finish({}).digest;
    ASSERT_EQ(digest.causes.size(), 1U);
    EXPECT_EQ(digest.causes[0].scope.codes.size(), 2U);
    EXPECT_EQ(digest.sites[0].worst().finding.bone, "calf_l");
}

TEST(SuiteReports, StaySmallAndWellFormedWithThousandsOfCausesAndHostileNames) {
    const ScratchFolder folder;
    const std::string hostile = "</script><b>|\"&\xFF";
    Reporter reporter({"suite.json"}, {}, folder / "out");
    constexpr int families = 420;
    for (int family = 0; family < families; ++family) {
        report_family(reporter, fmt::format("{}{}", hostile, family), [&](const std::string& age, double) {
            Finding finding = knee_fault();
            finding.outer = fmt::format("{}{}{}", hostile, age, family);
            return std::vector{finding};
        });
    }
    EXPECT_EQ(std::move(reporter).finish({}).digest.causes.size(), 3U * families);

    const std::string summary = read_file(folder / "out/summary.md");
    EXPECT_LT(summary.size(), 60'000U);
    EXPECT_THAT(summary, HasSubstr("more are in `results.json`"));
    EXPECT_THAT(read_file(folder / "out/index.html"), Not(HasSubstr("<b>")));
    EXPECT_EQ(nlohmann::json::parse(read_file(folder / "out/results.json"))["cases"].size(), 12U * families);
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_file((folder / "out/junit.xml").c_str()));
    EXPECT_EQ(junit.child("testsuites").attribute("tests").as_int(), families);
    EXPECT_EQ(junit.child("testsuites").attribute("failures").as_int(), families);
    EXPECT_THAT(junit.select_node("//failure").node().text().get(), HasSubstr("trousers through"));
}

}  // namespace
}  // namespace fitgate::testing
