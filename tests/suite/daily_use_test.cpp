#include <nlohmann/json.hpp>

#include "qa/io/asset_file.h"
#include "qa/io/file_glob.h"
#include "tests/suite/studio.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::string> standings_in(const Studio& studio) {
    const nlohmann::json results = studio.json();
    std::vector<std::string> standings;
    for (const nlohmann::json& cause : results.at("causes")) standings.push_back(cause.at("standing"));
    return standings;
}

TEST(DailyUse, AFaultIsFoundAcceptedMadeWorseAndFixed) {
    const Studio studio;
    std::filesystem::remove(studio.folder / "coats/short.glb");
    const std::vector<std::string> pictured{"--max-images", "5"};
    ASSERT_EQ(studio.run().exit_code, 0);
    EXPECT_EQ(studio.cases_run(), 4);
    EXPECT_THAT(standings_in(studio), IsEmpty());

    studio.write_wool_vest(0.016F);
    const Outcome red = studio.run(pictured);
    EXPECT_EQ(red.exit_code, 1);
    EXPECT_EQ(studio.cases_run(), 2);
    EXPECT_THAT(standings_in(studio), ElementsAre("new"));
    EXPECT_THAT(red.out, HasSubstr("wool through long, spine, at rest, lean frames 0–6, in body+wool+long"));
    const std::string first_picture = studio.text("reports/" + studio.json()["causes"][0]["image"].get<std::string>());

    ASSERT_EQ(studio.accept("The quilting is by design").exit_code, 0);
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_EQ(studio.cases_run(), 0);
    EXPECT_THAT(standings_in(studio), ElementsAre("known"));
    EXPECT_EQ(studio.json()["counts"]["known"], 2);
    EXPECT_THAT(studio.text("reports/report.md"), HasSubstr("The quilting is by design"));
    EXPECT_THAT(studio.text("reports/summary.md"), Not(HasSubstr("quilting")));

    studio.write_wool_vest(0.022F);
    EXPECT_EQ(studio.run(pictured).exit_code, 1);
    EXPECT_THAT(standings_in(studio), ElementsAre("worse"));
    const nlohmann::json cause = studio.json()["causes"][0];
    EXPECT_TRUE(studio.text("reports/" + cause["image_before"].get<std::string>()) == first_picture);
    EXPECT_NE(cause["image"], cause["image_before"]);

    studio.write_wool_vest(0);
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_EQ(studio.cases_run(), 0);
    EXPECT_THAT(standings_in(studio), ElementsAre("fixed"));

    EXPECT_THAT(studio.accept("Quilting removed").out, HasSubstr("retired 2"));
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_THAT(standings_in(studio), IsEmpty());
    for (const auto& [name, hash] : studio.reports("baselines/suite/pictures"))
        EXPECT_TRUE(name.starts_with("portrait-")) << name;
}

TEST(DailyUse, AFilterOrShardNeitherFixesNorRetiresWhatItSkipped) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.run();
    studio.accept("By design");
    const std::string known = studio.text("baselines/suite/known.tsv");
    studio.write_wool_vest(0);
    for (const std::vector<std::string>& part : {std::vector<std::string>{"--filter", "*silk*"}, {"--shard", "1/4"}}) {
        EXPECT_EQ(studio.run(part).exit_code, 0);
        EXPECT_THAT(standings_in(studio), IsEmpty());
        EXPECT_THAT(studio.json()["stale_cases"], IsEmpty());
        EXPECT_EQ(studio.accept("Nothing").exit_code, 0);
        EXPECT_EQ(studio.text("baselines/suite/known.tsv"), known);
    }
}

TEST(DailyUse, AcceptTakesOnlyItsFilterAndKeepsEarlierReasons) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.run();
    EXPECT_EQ(studio.accept("  ").exit_code, 2);
    EXPECT_EQ(studio.accept("Typo", {"--filter", "long"}).exit_code, 2);
    EXPECT_FALSE(std::filesystem::exists(studio.folder / "baselines"));

    studio.accept("First", {"--filter", "*long*"});
    EXPECT_EQ(studio.run().exit_code, 1);
    EXPECT_THAT(standings_in(studio), ElementsAre("new", "known"));
    EXPECT_THAT(studio.accept("Second").out, HasSubstr("accepted 2 failures, kept 2"));
    EXPECT_THAT(studio.text("baselines/suite/known.tsv"), ::testing::ContainsRegex("long/rest/poke[^\n]*\tFirst\t"));
}

TEST(DailyUse, AcceptingOneFaultLeavesTheOthersAsTheyWere) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.run();
    EXPECT_EQ(studio.accept("Typo", {"--fault", "wool"}).exit_code, 2);
    studio.accept("First");
    studio.write_wool_vest(0.022F);
    studio.run();
    studio.accept("Second", {"--fault", "wool/long/spine/poke.*"});
    studio.run();
    EXPECT_THAT(standings_in(studio), ElementsAre("worse", "known"));

    studio.write_wool_vest(0);
    studio.run();
    EXPECT_THAT(studio.accept("Third", {"--fault", "*/short/*"}).out, HasSubstr("retired 2"));
    studio.run();
    EXPECT_THAT(standings_in(studio), ElementsAre("fixed"));
}

TEST(DailyUse, TheKnownFailuresOfADeletedGarmentAreListedAndRetired) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.run();
    studio.accept("By design");
    std::filesystem::remove(studio.folder / "coats/short.glb");
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_THAT(studio.json()["stale_cases"], ElementsAre("body+wool+short/lean/poke", "body+wool+short/rest/poke"));
    EXPECT_THAT(studio.accept("Gone").out, HasSubstr("retired 2"));
}

TEST(DailyUse, APassingFigureThatDriftsIsReportedAndDoesNotFail) {
    const Studio studio;
    studio.run();
    studio.accept("First figures");
    studio.run();
    EXPECT_THAT(studio.json()["drifts"], IsEmpty());
    studio.write_model("vests/silk", tube_file("silk", 0.105F, 0.22F, 0.78F));
    EXPECT_EQ(studio.run().exit_code, 0);
    ASSERT_FALSE(studio.json()["drifts"].empty());
    EXPECT_THAT(studio.json()["drifts"][0]["group"].get<std::string>(), HasSubstr("silk"));
    EXPECT_THAT(studio.text("reports/summary.md"), HasSubstr("drifted"));
}

TEST(DailyUse, AcceptRefusesResultsThatAreCutShortOrNotASuites) {
    const Studio studio;
    studio.run();
    const std::string results = studio.text("reports/results.json");
    nlohmann::json lacking = studio.json();
    lacking.erase("stale_cases");
    for (const std::string& text :
         {results.substr(0, results.size() - 40), lacking.dump(), std::string(R"({"schema": 1, "cases": []})"),
          std::string(R"({"schema": 2})"), std::string("[]")}) {
        studio.folder.write("reports/results.json", text);
        const Outcome outcome = studio.accept("Why");
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.err, HasSubstr("results.json"));
    }
    EXPECT_FALSE(std::filesystem::exists(studio.folder / "baselines"));
}

TEST(DailyUse, AnExportedCaseHasItsClipAndOnlyTheFaultInRed) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    const auto export_case = [&](const std::string& id) {
        return run_fitgate({"export", studio.folder / "suite.json", "--case", id, "-o", studio.folder / "fault.glb"});
    };
    EXPECT_EQ(export_case("body+silk+long/lean/poke").exit_code, 2);
    EXPECT_EQ(export_case("nothing").exit_code, 2);
    ASSERT_EQ(export_case("body+wool+long/lean/poke").exit_code, 0);

    const Asset asset = read_asset(studio.folder / "fault.glb");
    EXPECT_EQ(asset.clips.at(0).name, "lean");
    int red_vertices = 0;
    for (const Part& part : asset.character.parts) {
        for (std::size_t i = 0; i < part.mesh.positions.size(); ++i) {
            if (part.mesh.colours.at(i) != Vec4(1, 0, 0, 1)) continue;
            ++red_vertices;
            EXPECT_EQ(part.name, "wool");
            EXPECT_LT((part.mesh.positions[i] - Vec3(0.023F, 0.525F, 0.115F)).norm(), 0.11F);
        }
    }
    EXPECT_GE(red_vertices, 4);
}

TEST(DailyUse, AnExportReplacesNoFileOfTheSuite) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    const std::vector<Path> models = expand_glob(studio.folder / "", "**/*.glb");
    ASSERT_GE(models.size(), 6U);
    for (const Path& model : models) {
        const std::string before = read_file(model);
        const Outcome outcome = run_fitgate(
            {"export", studio.folder / "suite.json", "--case", "body+wool+long/lean/poke", "-o", model.string()});
        EXPECT_THAT(outcome.err, HasSubstr("would replace this input")) << model;
        EXPECT_EQ(read_file(model), before) << model;
    }
}

TEST(DailyUse, CheckWritesABoardWithItsPicturesAndScenes) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    run_fitgate({"check", studio.folder / "body.glb", studio.folder / "vests/wool.glb",
                 studio.folder / "coats/long.glb", "--gates", "poke", "--out", studio.folder / "reports"});
    const std::string board = studio.text("reports/index.html");
    EXPECT_THAT(board, HasSubstr("wool through long, spine, at rest"));
    int shown = 0;
    for (const auto& [name, hash] : studio.reports("reports")) {
        if (name.starts_with("images/") && board.find(name) != std::string::npos) ++shown;
    }
    EXPECT_EQ(shown, 2);  // The picture and the scene.
}

TEST(DailyUse, InitWritesASuiteThatRunsAndNeverOverwritesOne) {
    const Studio studio;
    studio.folder.write("vests/notes.glb", "not a model");
    const Outcome outcome = run_fitgate({"init", studio.folder / ""});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("notes.glb"));
    studio.write_model("coats/later", tube_file("later", 0.115F, 0.2F, 0.8F));
    EXPECT_EQ(
        run_fitgate({"run", studio.folder / "fitgate.json", "--list", "--filter", "*/lean/poke"}).out,
        "body+later/lean/poke\nbody+long/lean/poke\nbody+short/lean/poke\nbody+silk/lean/poke\nbody+wool/lean/poke\n");
    EXPECT_EQ(run_fitgate({"init", studio.folder / ""}).exit_code, 2);
    EXPECT_EQ(run_fitgate({"init", studio.folder / "clips"}).exit_code, 2);
}

TEST(DailyUse, InitTellsABareBodyInSeveralPartsFromADressedCharacter) {
    const Studio studio;
    const auto write_body_with = [&](const std::string& file, const Character& other) {
        Character figure = tube_file("body", 0.1F, 0, 1);
        figure.parts.push_back(other.parts[0]);
        studio.write_model(file, figure);
    };
    write_body_with("body", tube_file("hair", 0.105F, 0.95F, 1));
    write_body_with("guard", tube_file("tunic", 0.105F, 0.1F, 0.9F));
    ASSERT_EQ(run_fitgate({"init", studio.folder / ""}).exit_code, 0);
    EXPECT_EQ(run_fitgate({"run", studio.folder / "fitgate.json", "--list", "--filter", "*/lean/poke"}).out,
              "body+long/lean/poke\nbody+short/lean/poke\nbody+silk/lean/poke\nbody+wool/lean/poke\nguard/lean/poke\n");
}

TEST(DailyUse, InitPairsRealOutfitsWithTheirBodies) {
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus_file(""))) {
        const std::string name = entry.path().filename().string();
        const bool is_wanted = name.find("FullBody") != std::string::npos ||
                               name.find("Peasant_Legs") != std::string::npos || name == "Walk_Loop.glb";
        if (is_wanted && !name.ends_with(".fbx")) std::filesystem::copy(entry.path(), folder / name);
    }
    ASSERT_EQ(run_fitgate({"init", folder / ""}).exit_code, 0);
    EXPECT_EQ(run_fitgate({"run", folder / "fitgate.json", "--list", "--filter", "*Walk*/poke"}).out,
              "Superhero_Female_FullBody+Female_Peasant_Legs/Walk_Loop/poke\n"
              "Superhero_Male_FullBody+Male_Peasant_Legs/Walk_Loop/poke\n");
}

}  // namespace
}  // namespace fitgate::testing
