#include "qa/report/output_folder.h"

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
    // results.json and junit.xml are written by the time that a report asks for a command.
    const Reproduction broken = [](const CaseResult&) -> std::vector<std::string> { throw std::runtime_error("no"); };
    const RunRecord failing{.cases = {walk_case("knight", {knee_fault()})}};

    write_reports({.cases = {walk_case("knight", {})}}, sound, folder / "out");
    const auto before = reports();
    ASSERT_EQ(before.size(), 4U);
    EXPECT_THROW(write_reports(failing, broken, folder / "out"), std::runtime_error);
    EXPECT_EQ(reports(), before);

    write_reports(failing, sound, folder / "out");
    for (const auto& [name, text] : reports()) EXPECT_NE(text, before.at(name)) << name;
}

}  // namespace
}  // namespace fitgate::testing
