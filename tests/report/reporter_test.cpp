
#include "qa/report/reporter.h"

#include <map>

#include "tests/judge/made_up_cases.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

TEST(WriteReports, ReplacesAllOfTheReportsOrNone) {
    const ScratchFolder folder;
    const auto reports = [&] {
        std::map<std::string, std::string> texts;
        for (const auto& entry : std::filesystem::directory_iterator(folder / "out")) {
            if (entry.is_regular_file()) texts[entry.path().filename().string()] = read_file(entry.path());
        }
        return texts;
    };
    const Reproduction sound = [](const CaseResult&) { return std::vector<std::string>{"fitgate"}; };
    // results.json and junit.xml are written by the time that report.md asks for a command.
    int asked = 0;
    const Reproduction broken = [&](const CaseResult& result) {
        return ++asked > 1 ? throw std::runtime_error("no") : sound(result);
    };
    const Examination failing{{"knight"}, {walk_case("knight", {knee_fault()})}};

    report_alone({{{"knight"}, {walk_case("knight", {})}}}, folder / "out", sound);
    const auto before = reports();
    ASSERT_EQ(before.size(), 5U);
    EXPECT_THROW(report_alone({failing}, folder / "out", broken), std::runtime_error);
    EXPECT_EQ(reports(), before);

    report_alone({failing}, folder / "out", sound);
    for (const auto& [name, text] : reports()) EXPECT_NE(text, before.at(name)) << name;
}

}  // namespace
}  // namespace fitgate::testing
