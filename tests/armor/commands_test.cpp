#include <nlohmann/json.hpp>

#include "qa/armor/report/knob_range.h"
#include "qa/armor/wearer.h"
#include "qa/io/asset_file.h"
#include "qa/io/image_file.h"
#include "qa/io/json.h"
#include "tests/support/harness.h"
#include "tests/support/schemas.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

TEST(ArmorCommand, WritesTheSameKitEveryTimeAndItDressesAsTheTableDoes) {
    const ScratchFolder folder;
    ASSERT_EQ(run_fitgate({"armor", "kit", folder / "a"}).exit_code, 0);
    ASSERT_EQ(run_fitgate({"armor", "kit", folder / "b"}).exit_code, 0);
    std::map<std::string, int> counts;
    for (const auto& entry : std::filesystem::directory_iterator(folder / "a")) {
        ++counts[entry.path().extension().string()];
        EXPECT_TRUE(read_file(entry.path()) == read_file(Path(folder / "b") / entry.path().filename()));
    }
    EXPECT_EQ(counts, (std::map<std::string, int>{{".glb", 35}, {".json", 35}, {".png", 3}}));
    const Image palette = read_image(folder / "a/palette-colour.png");
    EXPECT_TRUE(palette.width == 128 && palette.height == 64);
    EXPECT_EQ(schema_problems("armor-piece", read_file(folder / "a/knight-back.json")), "");

    const std::string body = folder.write("body.json", "{}");
    for (const auto& [suit, pieces] : {std::pair("plain", 11U), std::pair("raider", 11U), std::pair("knight", 13U)}) {
        EXPECT_EQ(armor::choose_pieces({.suit = suit}).size(), pieces);
        const Outcome from_table = run_fitgate({"armor", "dress", body, "--suit", suit, "--json"});
        EXPECT_GT(parse_json(from_table.out, "")["litres"], 10);
        EXPECT_EQ(run_fitgate({"armor", "dress", body, "--suit", suit, "--kit", folder / "a", "--json"}).out,
                  from_table.out);
    }
}

TEST(ArmorCommand, ItsGlbGetsTheSameVerdictsFromCheck) {
    const ScratchFolder folder;
    const std::string glb = folder / "body.glb";
    const auto run_armor = [&](const std::string& action, const std::string& out) {
        return run_fitgate({"armor",
                            action,
                            folder.write("body.json", "{}"),
                            "--suit",
                            "knight",
                            "--kit",
                            "fixtures/armor/past-failures.json",
                            "--piece",
                            "shin-past-knee",
                            "--clips",
                            "builtin:walk",
                            "--clips",
                            "builtin:sit",
                            "--advisory",
                            "SIT",
                            "--fps",
                            "2",
                            "--no-images",
                            "-o",
                            out});
    };
    EXPECT_EQ(run_armor("check", folder / "direct").exit_code, 1);
    ASSERT_EQ(run_armor("dress", glb).exit_code, 0);
    EXPECT_EQ(
        run_fitgate({"check", glb, "--clips", glb, "--fps", "2", "--no-images", "--out", folder / "read"}).exit_code,
        1);
    const auto verdicts = [&](const std::string& run) {
        std::map<std::string, std::pair<std::string, std::size_t>> found;
        const Json results = parse_json(read_file(folder / (run + "/results.json")), "");
        for (const Json& result : results["cases"]) found[result["id"]] = {result["status"], result["findings"].size()};
        return found;
    };
    EXPECT_EQ(verdicts("direct"), verdicts("read"));
    EXPECT_EQ(verdicts("read")["body/walk/armor"].first, "fail");
    EXPECT_EQ(verdicts("read")["body/sit/armor"].first, "warn");
    EXPECT_THAT(read_file(glb), HasSubstr("emissiveTexture"));
}

TEST(ArmorCommand, WearsAUsersOwnPieceWithItsOwnMaterial) {
    const ScratchFolder folder;
    folder.write("plate.obj", "v -3 2 8\nv 3 2 8\nv 3 6 8\nv -3 6 8\nf 1 2 3 4\n");
    const std::string body = folder.write("body.json", "{}");
    const auto wear = [&](const std::string& manifest) {
        return run_fitgate(
            {"armor", "dress", body, "--piece", folder.write("my plate.json", manifest), "-o", folder / "a.glb"});
    };
    EXPECT_THAT(wear(R"({"slot": "shin", "size_m": [0.1, 0.1, 0.1], "mesh": "plate.obj"})").err,
                HasSubstr("in metres"));
    folder.write("plate.obj", "v -0.03 0.1 0.08\nv 0.03 0.1 0.08\nv 0.03 0.3 0.08\nv -0.03 0.3 0.08\nf 1 2 3 4\n");
    ASSERT_EQ(wear(R"({"slot": "shin", "size_m": [0.13, 0.46, 0.14], "mesh": "plate.obj"})").exit_code, 0);
    const Part worn = read_asset(folder / "a.glb").character.parts.back();
    EXPECT_TRUE(worn.mesh_name == "my plate" && worn.declared.traits.at("armor_slot") == "shin_r");
    EXPECT_LT(armor::glow_of(worn.mesh.materials.at(0)), 0);

    EXPECT_THAT(wear(R"({"slot": "shins", "size_m": [1, 1, 1]})").err, HasSubstr("nearest: \"shin\""));
    EXPECT_THAT(wear(R"({"slot": "shin", "mesh": "plate.obj"})").err, HasSubstr("size_m: this key is missing"));
    EXPECT_THAT(wear(R"({"schema": 2, "novel": 1})").err, HasSubstr("Upgrade fitgate"));
    EXPECT_THAT(keys_offered_in(wear(R"({"novel": 1})").err),
                ::testing::UnorderedElementsAreArray(schema_keys("armor-piece")));
}

TEST(ArmorCommand, RefusesWhatItCannotUseByName) {
    const ScratchFolder folder;
    const std::string body = folder.write("body.json", "{}");
    const std::string escaping = folder.write("kit.json", R"({"sizes_m": {}, "pieces": {"../out": {"slot": "head"}}})");
    const std::vector<std::pair<std::vector<std::string>, std::string>> refusals{
        {{"armor", "dres", body}, "nearest: \"dress\""},
        {{"armor", "dress", body}, "No armour is worn"},
        {{"armor", "dress", body, "--suit", "night"}, "nearest: \"knight\""},
        {{"armor", "dress", body, "--suit", "plain", "--set", "bulk=nan"}, "from 0 to 3"},
        {{"armor", "dress", body, "--suit", "plain", "--set", "bulk.leg=1"}, "nearest: \"bulk.legs\""},
        {{"armor", "kit", folder / "kit", "--kit", escaping}, "cannot use the name"},
        {{"range", body, "--knob", "bulk"}, "Add --suit"},
        {{"range", body, "--knob", "build", "--to", "2"}, "0.7 to 1.4"},
        {{"range", body, "--knob", "build", "--step", "0.00001"}, "more than 200"},
        {{"range", body, "--knob", "build", "--gates", "armor"}, "nothing was examined"},
    };
    for (const auto& [words, message] : refusals) {
        const Outcome outcome = run_fitgate(words);
        EXPECT_EQ(outcome.exit_code, 2) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST(ArmorCommand, MeasuresIntoAManifestAndItsTablesFitTheirSchema) {
    const ScratchFolder folder;
    ASSERT_EQ(run_fitgate({"armor", "measure", folder.write("body.json", "{}"), "-o", folder / "slots.json"}).exit_code,
              0);
    const Json slots = parse_json(read_file(folder / "slots.json"), "")["slots"];
    EXPECT_EQ(slots.size(), 21U);
    EXPECT_TRUE(slots["shin_r"]["bone"] == "calf_r" && slots["shin_r"]["outline"].size() == 9 &&
                slots["shin_r"]["outline"][0].size() == 16);
    for (const char* table : {"fixtures/armor/kit.json", "fixtures/armor/past-failures.json"})
        EXPECT_EQ(schema_problems("armor-kit", read_file(table)), "") << table;
}

TEST(RangeCommand, FindsWhereAKnobOfArmorStopsPassing) {
    const ScratchFolder folder;
    const auto survey = [&](const char* last_flag) {
        return run_fitgate({"range", folder.write("body.json", "{}"), "--kit", "fixtures/armor/past-failures.json",
                            "--piece", "hem-without-fade", "--piece", "knee-cap", "--knob", "follow", "--step", "0.5",
                            "--gates", "armor", "--out", folder / "out", last_flag});
    };
    const Outcome outcome = survey("--json");
    EXPECT_EQ(outcome.exit_code, 0);
    const Json range = parse_json(outcome.out, "");
    EXPECT_TRUE(range["intervals"].size() == 1 && range["intervals"][0][0] == 0 && range["intervals"][0][1] < 1);
    EXPECT_GT(range["samples"][0]["armor"]["litres"], range["samples"][2]["armor"]["litres"]);
    EXPECT_EQ(read_image(folder / "out/range.png").width, 900);
    EXPECT_EQ(survey("--require-all").exit_code, 1);
}

TEST(RangeCommand, TurnsTheGeneratorsKnobs) {
    const ScratchFolder folder;
    const std::string body = folder.write("body.json", R"({"wear": {"feet": "tall-boots"}})");
    const auto survey = [&](const std::string& knob, const std::string& worn) {
        return parse_json(run_fitgate({"range", body, "--knob", knob, "--step", "0.5", "--piece", worn, "--gates",
                                       "fit", "--json", "--out", folder / "out"})
                              .out,
                          "")["samples"];
    };
    const Json builds = survey("build", "plain-waist");
    ASSERT_EQ(builds.size(), 3U);
    EXPECT_TRUE(builds[2]["value"] == 1.4 && builds[2]["armor"]["litres"] > builds[0]["armor"]["litres"]);
    const Json shafts = survey("feet.shaft", "plain-shin");
    EXPECT_NE(shafts[0]["armor"]["litres"], shafts[1]["armor"]["litres"]);
}

TEST(KnobRange, AnIntervalEndsAtAFailureOrAtNothingExamined) {
    KnobRange range;
    for (const Status status :
         {Status::pass, Status::warn, Status::fail, Status::pass, Status::skipped, Status::error}) {
        const CaseResult result{.gate = "poke", .status = status};
        range.samples.push_back(summarise_sample(static_cast<double>(range.samples.size()), {&result, 1}));
    }
    EXPECT_EQ(passing_intervals(range), (std::vector<std::array<double, 2>>{{0, 1}, {3, 3}}));
}

}  // namespace
}  // namespace fitgate::testing
