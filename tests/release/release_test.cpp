// What was written against a release keeps working, and what was stored with one still opens.

#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "qa/io/asset_file.h"
#include "tests/support/shell.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

/// Runs in a copy of one release's folder.
class Release : public ::testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        std::filesystem::copy(Path("tests/release") / GetParam(), folder / "",
                              std::filesystem::copy_options::recursive);
        folder.write("walk.bvh", read_file("fixtures/takes/cc_base.bvh"));
    }

    /// Returns all that it printed.
    std::string expect_exit(int code, const std::string& line) const {
        const Outcome outcome = run_shell(folder, line);
        EXPECT_EQ(outcome.exit_code, code) << line << '\n' << outcome.out << outcome.err;
        return outcome.out + outcome.err;
    }

    nlohmann::json json(const std::string& name) const { return nlohmann::json::parse(read_file(folder / name)); }

    /// Calls `visit` with each line's first word and each later one.
    void for_each_pair(const std::string& name, const std::function<void(std::string, std::string)>& visit) const {
        std::istringstream text(read_file(folder / name));
        for (std::string first, rest; text >> first && std::getline(text, rest);) {
            std::istringstream words(rest);
            for (std::string word; words >> word;) visit(first, word);
        }
    }

    ScratchFolder folder;
};

/// Such as "/cases/*/status string", for each value.
std::set<std::string> fields_of(const nlohmann::json& json, const std::string& path = "") {
    std::set<std::string> fields{path + " " + json.type_name()};
    if (!json.is_structured()) return fields;
    for (const auto& item : json.items())
        fields.merge(fields_of(item.value(), path + "/" + (json.is_array() ? "*" : item.key())));
    return fields;
}

TEST_P(Release, ItsCommandsTakeItsFlags) {
    for_each_pair("commands.txt", [](const std::string& command, const std::string& flag) {
        EXPECT_THAT(run_fitgate({command, "--help"}).out,
                    ::testing::ContainsRegex("\n  (-[-a-z]+,)*" + flag + "[ ,\n]"))
            << command;
    });
}

TEST_P(Release, ItsCodesAndDefaultLimitsStand) {
    for_each_pair("gates.txt", [](const std::string& gate, const std::string& word) {
        EXPECT_THAT(run_fitgate({"explain", gate}).out,
                    HasSubstr(word.find('=') == std::string::npos ? "  " + word + "\n" : "--limit " + word + " "));
    });
}

TEST_P(Release, ItsExitCodesAndResultsFieldsStand) {
    expect_exit(0, "fitgate check archer.glb --gates poke");
    expect_exit(2, "fitgate check absent.glb");
    expect_exit(3, "fitgate check archer.glb --gates poke --out archer.glb/reports");
    expect_exit(1, "fitgate check archer.glb --gates retrofit --limit retrofit.triangles=100 --out check");
    expect_exit(1, "rm -r baseline; fitgate run suite.json --max-images 1 --out suite");
    for (const std::string run : {"check", "suite"})
        EXPECT_THAT(fields_of(json(run + "/results.json")),
                    ::testing::IsSupersetOf(fields_of(json(run + "-results.json"))));
}

TEST_P(Release, ItsSuitePassesOnItsBaselineOrOnItsResults) {
    const std::string run = "fitgate run suite.json --no-images";
    expect_exit(0, run);
    EXPECT_EQ(json("reports/results.json")["cases"].size(), json("suite-results.json")["cases"].size());
    EXPECT_THAT(read_file(folder / "reports/report.md"), HasSubstr("As the release found it"));
    expect_exit(1, "rm -r baseline; " + run);
    expect_exit(0, "fitgate accept suite-results.json --reason Again && " + run);
}

TEST_P(Release, ItsConfigAndExtrasOpenWhole) {
    expect_exit(0, "fitgate build archer.json -o again.glb");
    const Asset stored = read_asset(folder / "archer.glb");
    const Asset built = read_asset(folder / "again.glb");
    EXPECT_THAT(stored.warnings, ::testing::IsEmpty());
    const auto said = [](const Part& part) {
        return std::tie(part.name, part.declared.role, part.declared.layer, part.declared.covers, part.declared.culled);
    };
    EXPECT_TRUE(std::ranges::equal(stored.character.parts, built.character.parts, {}, said, said));
}

TEST_P(Release, ItsRigMapSidecarRegistryAndProvenanceOpen) {
    EXPECT_THAT(expect_exit(1, "fitgate validate --src walk.bvh --family acme --id nd_01"), HasSubstr("nd_02"));
    EXPECT_THAT(expect_exit(2, "fitgate validate --src walk.bvh --family cc_base"), HasSubstr("IC-8 pass"));
    expect_exit(0, "fitgate rename --src known/walk.glb --name Stroll --out stroll.glb");
    EXPECT_EQ(json("stroll.provenance.json")["clips"][0]["source_provenance"], json("known/walk.provenance.json"));
}

TEST_P(Release, ItsCatalogueAndRecipeOpen) {
    expect_exit(0, "fitgate example-catalogue made --body average_m && cp -r catalogue/. made");
    expect_exit(0, "fitgate catalogue made --gates catalogue && fitgate catalogue made --list | grep outfit.");
    EXPECT_THAT(expect_exit(0, "fitgate shell archer.glb recipe.json -o gloves.glb"),
                HasSubstr("hides hand_l, hand_r"));
}

TEST_P(Release, ItsArmourAndPropFilesOpen) {
    EXPECT_THAT(
        expect_exit(0,
                    "fitgate armor dress archer.json --kit kit-table.json --suit old --piece armour/knight-shin.json"),
        HasSubstr("4 pieces worn"));
    EXPECT_THAT(expect_exit(0, "fitgate attach archer.glb prop.json -o armed.glb"), HasSubstr("prop on"));
}

INSTANTIATE_TEST_SUITE_P(Frozen, Release, ::testing::Values("7f0d25f"));

}  // namespace
}  // namespace fitgate::testing
