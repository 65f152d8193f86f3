#include "qa/suite/suite.h"

#include <random>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/file_glob.h"
#include "qa/io/installation.h"
#include "qa/suite/coverage.h"
#include "tests/suite/studio.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

TEST(SuiteFile, ListsEachChoiceOfEachSlotAndNeverABareBody) {
    const Studio studio;
    studio.folder.write("suite.json", R"({"gates": "poke", "subjects": [
        {"kind": "files", "body": "body.glb", "wear": [["vests/w*.glb", null], [null, "coats\\long.glb"]]},
        {"kind": "files", "prefix": "again:", "body": "body.glb", "wear": "**/silk.glb", "clips": "clips/*.glb#lean"}]})");
    EXPECT_EQ(studio.run({"--list"}).out,
              "body+wool/rest/poke\nbody+wool+long/rest/poke\nbody+long/rest/poke\n"
              "again:body+silk/rest/poke\nagain:body+silk/lean/poke\n");
    EXPECT_EQ(studio.run({"--list", "--filter", "*long*", "--shard", "2/2"}).out, "body+long/rest/poke\n");
    EXPECT_THAT(studio.run({"--filter", "*", "--filter", "long"}).err, HasSubstr("\"long\" matches no case"));
}

TEST(SuiteFile, TellsFilesAndClipsOfOneNameApart) {
    const Studio studio;
    std::filesystem::rename(studio.folder / "coats/short.glb", studio.folder / "coats/wool.glb");
    std::filesystem::copy(studio.folder / "clips/lean.glb", studio.folder / "clips/bow.glb");
    EXPECT_THAT(studio.run({"--list"}).out, HasSubstr("body+vests~wool+coats~wool/bow:lean/poke\n"));
    EXPECT_EQ(studio.run().exit_code, 0);
}

TEST(SuiteFile, SweepsAMorphAndSaysFromWhereItFails) {
    const Studio studio;
    Character body = tube_file("body", 0.1F, 0, 1);
    const Mesh swollen = tube_file("body", 0.1F, 0, 1, 0.04F).parts[0].mesh;
    Mesh& mesh = body.parts[0].mesh;
    mesh.morphs = {{"belly"}};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i)
        mesh.morphs[0].offsets.emplace_back(swollen.positions[i] - mesh.positions[i]);
    studio.write_model("body", body);
    const std::string suite = R"({"gates": "poke", "subjects": [{"kind": "files", "body": "body.glb",
        "wear": "coats/long.glb", "morphs": {"NAME": {"from": 0, "to": 0.9, "steps": 4}}}]})";
    studio.folder.write("suite.json", std::string(suite).replace(suite.find("NAME"), 4, "belly"));
    EXPECT_THAT(studio.run().out, HasSubstr("body through long, spine, at rest, belly weights ≥ 0.6"));
    EXPECT_EQ(studio.json()["causes"][0]["smallest"]["case"], "body+long:belly=0.6/rest/poke");
    EXPECT_EQ(studio.json()["causes"][0]["worst"]["case"], "body+long:belly=0.9/rest/poke");

    studio.folder.write("suite.json", std::string(suite).replace(suite.find("NAME"), 4, "bely"));
    EXPECT_THAT(studio.run().err, HasSubstr("nearest: \"belly\""));
}

TEST(SuiteFile, AnOverrideHoldsOnlyForItsGarment) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.write_suite(R"("overrides": [{"garment": "lo*", "limits": {"poke.depth_mm": 20}}],)");
    const std::string out = studio.run().out;
    EXPECT_THAT(out, HasSubstr("wool through short"));
    EXPECT_THAT(out, ::testing::Not(HasSubstr("wool through long")));
}

TEST(SuiteFile, DeclaresTheOrderOfLayers) {
    const Studio studio;
    const auto run_with = [&](const std::string& layers) {
        studio.folder.write("suite.json", R"({"gates": "layer", "layers": )" + layers + R"(,
            "subjects": [{"kind": "files", "body": "body.glb", "wear": ["vests/wool.glb", "coats/long.glb"]}]})");
        return studio.run();
    };
    EXPECT_EQ(run_with(R"(["wo*", "long"])").exit_code, 0);
    EXPECT_EQ(run_with(R"(["long", "wo*"])").exit_code, 1);
}

TEST(SuiteFile, ComparesEachOutfitWithItsPublishedFiles) {
    const Studio studio;
    studio.folder.write("suite.json", R"({"gates": "retrofit", "subjects": [{"kind": "files", "body": "body.glb",
        "wear": ["vests/wool.glb", "coats/*.glb"], "published": "v1/**"}]})");
    studio.write_model("v1/nothing", tube_file("long", 0.115F, 0.1F, 0.8F));
    EXPECT_THAT(studio.run().err, HasSubstr("published: none of these"));
    studio.write_model("v1/boots/long", tube_file("long", 0.3F, 0, 0.2F));
    studio.write_model("v1/coats/long", tube_file("long", 0.115F, 0.1F, 0.8F));
    EXPECT_THAT(studio.run().out, HasSubstr("1 pass, 1 skipped"));
    studio.write_model("v1/coats/long", tube_file("long", 0.15F, 0.1F, 0.8F));
    EXPECT_THAT(studio.run().out, HasSubstr("retrofit.silhouette of long"));
}

TEST(SuiteFile, ComparesAConfigsOwnBodyWithItsPublishedGlb) {
    const Studio studio;
    studio.folder.write("suite.json", R"({"gates": "retrofit", "subjects": [
        {"kind": "generated", "configs": "a.json", "build": [1, 1.4], "published": "v1/*.glb"}]})");
    const std::string config = studio.folder.write("a.json", R"({"wear": {"legs": {"name": "trousers"}}})");
    run_fitgate({"build", config, "-o", studio.folder / "v1/a.glb"});
    EXPECT_THAT(studio.run().out, HasSubstr("1 pass, 1 skipped"));
    studio.write_model("v1/a", tube_file("a", 0.2F, 0, 1.7F));
    EXPECT_THAT(studio.run().out, HasSubstr("1 fail, 1 skipped"));
}

TEST(SuiteFile, AMistakeIsRefusedWithItsPlace) {
    const Studio studio;
    studio.folder.write("a.json", R"({"wear": {"legs": {"name": "trousers"}}})");
    const auto generated = [](const std::string& keys) {
        return R"({"subjects": [{"kind": "generated", "configs": "a.json", )" + keys + "}]}";
    };
    const std::string outfit = R"({"kind": "files", "body": "body.glb", "wear": "coats/*"})";
    const std::string wide = R"({"from": 0, "to": 1, "steps": 1000})";
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"[]", "an object"},
        {R"({"schema": 2, "novelty": 1})", "up to version 1"},
        {R"({"subject": []})", "nearest: \"subjects\""},
        {R"({"subjects": []})", "no cases"},
        {R"({"subjects": [)" + outfit + R"(, {"kind": "files", "body": "body.glb", "wear": [null]}]})",
         "subjects[1]: this entry has no cases"},
        {R"({"subjects": [{}]})", "subjects[0].kind: this key is missing"},
        {R"({"subjects": [{"kind": "file"}]})", "nearest: \"files\""},
        {R"({"subjects": [{"kind": "files", "body": "bodies/*"}]})", "subjects[0].body: no file matches"},
        {R"({"subjects": [)" + outfit + "," + outfit + "]}", "subjects[1]: there is already"},
        {fmt::format(
             R"({{"subjects": [{{"kind": "files", "body": "body.glb", "morphs": {{"a": {0}, "b": {0}, "c": {0}}}}}]}})",
             wide),
         "more than 1000000"},
        {generated(R"("age": ["chlid"])"), "age[0]: there is no \"chlid\" (nearest: \"child\")"},
        {generated(R"("build": [3])"), "from 0.7 to 1.4"},
        {generated(R"("build": [])"), "empty"},
        {generated(R"("gates": [])"), "empty"},
        {generated(R"("gates": ["pok"])"), "nearest: \"poke\""},
        {generated(R"("clips": "builtin:wlak")"), "nearest: \"walk\""},
        {generated(R"("fps": 0)"), "fps: cannot use 0"},
        {generated(R"("fps": "30")"), "a number without quotes"},
        {generated(R"("limits": {"poke.depth_mm": "2"})"), "without quotes"},
        {generated(R"("overrides": [{"limits": {}}])"), "overrides[0].garment"}};
    for (const auto& [text, words] : mistakes) {
        studio.folder.write("suite.json", text);
        const Outcome outcome = studio.run();
        EXPECT_EQ(outcome.exit_code, 2) << text;
        EXPECT_THAT(outcome.err, HasSubstr("suite.json"));
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }
}

TEST(SuiteFile, TheNightlyOneHasEveryBodyWithItsExpressionsTogether) {
    const Suite suite = read_suite(fixtures_folder() / "suites/nightly.json", registry());
    EXPECT_EQ(suite.subjects.size(), 21'120U / 6);
    std::set<std::string> names;
    for (const CaseName& name : suite.subjects.back()->cases()) names.insert(name.subject);
    EXPECT_EQ(names.size(), 6U);
}

TEST(SuiteFile, TheDefaultOneVisitsEveryCharacterAndEveryExtremeBody) {
    std::set<std::string> families;
    std::set<std::string> bodies;
    const Suite suite = read_suite(default_suite_path(), registry());
    for (const auto& subject : suite.subjects) {
        const Variant variant = subject->variant(subject->cases()[0].subject);
        if (variant.axes.empty()) continue;
        families.insert(variant.family);
        bodies.insert(variant.row + variant.column);
    }
    EXPECT_EQ(families.size(), 55U);
    EXPECT_EQ(bodies.size(), 16U);
}

TEST(FileGlob, SkipsHiddenFilesAndSurvivesALinkToAParent) {
    const ScratchFolder folder;
    for (const char* name : {"b/c/x.glb", "a.glb", "._a.glb", ".git/y.glb", "b/a.txt"}) folder.write(name, "x");
    std::filesystem::create_directory_symlink("..", folder / "b/up");
    std::vector<std::string> names;
    for (const Path& path : expand_glob(folder / "", "**/*.glb")) names.push_back(path.filename().string());
    EXPECT_THAT(names, ::testing::ElementsAre("a.glb", "x.glb"));
}

std::set<std::array<std::size_t, 4>> pairs_within(std::span<const Combination> rows) {
    std::set<std::array<std::size_t, 4>> pairs;
    for (const Combination& row : rows) {
        for (std::size_t a = 0; a < row.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) pairs.insert({a, row[a], b, row[b]});
        }
    }
    return pairs;
}

TEST(Coverage, PairwiseMeetsEveryPairThatFullDoes) {
    std::mt19937 random(4);
    for (int trial = 0; trial < 40; ++trial) {
        std::vector<std::size_t> sizes(1 + random() % 5);
        for (std::size_t& size : sizes) size = 1 + random() % 5;
        EXPECT_EQ(pairs_within(pairwise_combinations(sizes)), pairs_within(all_combinations(sizes)));
    }
    // No fewer than the 8 x 6 pairs of the two longest axes can do.
    EXPECT_LE(pairwise_combinations(std::array<std::size_t, 4>{4, 2, 8, 6}).size(), 52U);
}

TEST(Coverage, ASampleOfTwoDiffersOnEveryAxis) {
    for (const char* seed : {"knight", "baker", "wizard"}) {
        const auto rows = sample_combinations(all_combinations(std::array<std::size_t, 3>{4, 2, 2}), 2, seed);
        ASSERT_EQ(rows.size(), 2U);
        for (std::size_t axis = 0; axis < 3; ++axis) EXPECT_NE(rows[0][axis], rows[1][axis]);
    }
}

}  // namespace
}  // namespace fitgate::testing
