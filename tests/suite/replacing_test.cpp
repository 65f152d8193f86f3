#include <nlohmann/json.hpp>

#include "qa/io/asset_file.h"
#include "qa/io/file_glob.h"
#include "qa/io/glb_writer.h"
#include "qa/suite/init/survey.h"
#include "tests/suite/studio.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// A post in three parts, whose names say nothing of what they are.
Character three_part_body(float radius_m = 0.1F) {
    Character body = tube_file("p1", radius_m, 0, 0.4F);
    body.parts.push_back(tube_file("p2", radius_m, 0.4F, 0.8F).parts[0]);
    body.parts.push_back(tube_file("p3", radius_m, 0.8F, 1).parts[0]);
    return body;
}

/// A tube that stands 10 mm off the body, but for its two ends, which are the body's own rings.
Character cut_from_body(const std::string& name, float bottom_m, float top_m, float radius_m = 0.1F) {
    Character garment = tube_file(name, radius_m, bottom_m, top_m);
    for (Vec3& point_m : garment.parts[0].mesh.positions) {
        const float growth = point_m.y() > bottom_m && point_m.y() < top_m ? 1 + 0.01F / radius_m : 1;
        point_m = point_m.cwiseProduct(Vec3(growth, 1, growth));
    }
    return garment;
}

class Replacing : public ::testing::Test {
protected:
    Replacing() {
        for (const char* folder : {"vests", "coats"}) std::filesystem::remove_all(studio.folder / folder);
        studio.write_model("body", three_part_body());
        studio.write_model("low/a", cut_from_body("a", 0, 0.4F));
        studio.write_model("high/b", cut_from_body("b", 0.4F, 0.8F));
    }

    Outcome run_wearing(const std::string& slots) const {
        studio.folder.write(
            "suite.json",
            R"({"gates": "poke", "subjects": {"kind": "files", "body": "body.glb", "wear": [)" + slots + "]}}");
        return studio.run();
    }

    /// Of the last run: each subject as "name: parts".
    std::vector<std::string> parts_examined() const {
        const nlohmann::json results = studio.json();
        std::vector<std::string> subjects;
        for (const nlohmann::json& subject : results.at("subjects")) {
            std::string& text = subjects.emplace_back(subject.at("name").get<std::string>() + ":");
            for (const nlohmann::json& part : subject.at("parts")) text += " " + part.at("name").get<std::string>();
        }
        return subjects;
    }

    /// What `init` says, once its suite has run.
    std::string init_and_run() const {
        std::filesystem::remove(studio.folder / "suite.json");
        const Outcome outcome = run_fitgate({"init", studio.folder / "", "-o", studio.folder / "suite.json"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        studio.run({"--filter", "*/rest/poke"});
        return outcome.out;
    }

    void write_animated(const std::string& name, const Character& figure) const {
        std::vector<Clip> clips = read_asset(studio.folder / "clips/lean.glb").clips;
        clips[0].name = "sway";
        studio.folder.write(name + ".glb", encode_glb(figure, clips));
    }

    Studio studio;
};

TEST_F(Replacing, APartIsLeftOutOnlyWhileItsSlotIsFilled) {
    run_wearing(R"({"files": ["low/*", null], "replaces": "p1"}, {"files": ["high/*", null], "replaces": ["*2"]})");
    EXPECT_THAT(parts_examined(), ElementsAre("body+a+b: p3 a b", "body+a: p2 p3 a", "body+b: p1 p3 b"));
    EXPECT_THAT(studio.text("reports/report.md"), HasSubstr("b.glb replaces p2"));
    run_wearing(R"({"files": "low/*"})");
    EXPECT_THAT(parts_examined(), ElementsAre("body+a: p1 p2 p3 a"));
}

TEST_F(Replacing, APartThatIsLeftOutCannotShowThrough) {
    Character body = three_part_body();
    body.parts[1] = tube_file("p2", 0.1F, 0.4F, 0.8F, 0.02F).parts[0];
    studio.write_model("body", body);
    studio.write_model("high/b", tube_file("b", 0.105F, 0.3F, 0.9F));
    EXPECT_EQ(run_wearing(R"({"files": "high/*", "replaces": "p1"})").exit_code, 1);
    EXPECT_EQ(run_wearing(R"({"files": "high/*", "replaces": "p2"})").exit_code, 0);
}

TEST_F(Replacing, ASlotMayReplaceAnotherButNeverItself) {
    run_wearing(R"("low/*", {"files": "high/*", "replaces": "?"})");
    EXPECT_THAT(parts_examined(), ElementsAre("body+a+b: p1 p2 p3 b"));
}

TEST_F(Replacing, ANodesExactNameSparesAMaterialOfThatName) {
    Character body = three_part_body();
    body.parts[0].mesh.materials[0].name = "p2";
    studio.write_model("body", body);
    run_wearing(R"({"files": "high/*", "replaces": "p2"})");
    EXPECT_THAT(parts_examined(), ElementsAre("body+b: p1 p3 b"));
    run_wearing(R"({"files": "high/*", "replaces": "p2*"})");
    EXPECT_THAT(parts_examined(), ElementsAre("body+b: p3 b"));
}

TEST_F(Replacing, AMistakeIsRefusedWithItsPlace) {
    for (const auto& [slot, words] : std::vector<std::pair<std::string, std::string>>{
             {R"({"files": "high/*", "replaces": ["p2", "p33"]})",
              "wear[0].replaces[1]: \"p33\" matches no node, mesh or material"},
             {R"({"files": "high/*", "replaces": "b"})", "wear[0].replaces: \"b\" matches no"},
             {R"({"files": "high/*", "replace": "p2"})", "nearest: \"replaces\""},
             {R"({"replaces": "p2"})", "wear[0].files: this key is missing"},
             {R"({"files": "high/*", "replaces": "p*"})", "body.glb: the slots replace every part"}}) {
        const Outcome outcome = run_wearing(slot);
        EXPECT_EQ(outcome.exit_code, 2) << slot;
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }
}

TEST_F(Replacing, InitMakesASlotOfEachRegionAndAnEntryOfADress) {
    studio.write_model("high/dress", cut_from_body("dress", 0, 0.8F));
    EXPECT_THAT(init_and_run(), HasSubstr("1 of them replace p1, p2"));
    EXPECT_THAT(parts_examined(),
                ElementsAre("body+a+b: p3 a b", "body+a: p2 p3 a", "body+b: p1 p3 b", "body+dress: p3 dress"));
}

TEST_F(Replacing, InitTakesAGarmentWithoutASeamToBeLikeThoseBesideIt) {
    std::filesystem::remove_all(studio.folder / "low");
    studio.write_model("high/c", tube_file("c", 0.11F, 0.4F, 0.8F));
    init_and_run();
    EXPECT_THAT(parts_examined(), ElementsAre("body+b: p1 p3 b", "body+c: p1 p3 c"));

    std::filesystem::rename(studio.folder / "high/c.glb", studio.folder / "c.glb");
    init_and_run();
    EXPECT_THAT(parts_examined(), ElementsAre("body+b+c: p1 p3 b c", "body+b: p1 p3 b", "body+c: p1 p2 p3 c"));
}

TEST_F(Replacing, InitGivesAGarmentToTheBodyThatItWasCutFromWhateverItsName) {
    for (const char* gone : {"low", "high", "body.glb"}) std::filesystem::remove_all(studio.folder / gone);
    studio.write_model("male", three_part_body());
    studio.write_model("female", three_part_body(0.085F));
    studio.write_model("M_a", cut_from_body("a", 0.4F, 0.8F, 0.085F));
    studio.write_model("b", cut_from_body("b", 0.4F, 0.8F));
    init_and_run();
    EXPECT_THAT(parts_examined(), ElementsAre("female+M_a: p1 p3 a", "male+b: p1 p3 b"));

    studio.write_model("female", three_part_body());
    studio.write_model("M_a", cut_from_body("a", 0.4F, 0.8F));
    init_and_run();
    EXPECT_THAT(parts_examined(), ElementsAre("female+b: p1 p3 b", "male+M_a: p1 p3 a", "male+b: p1 p3 b"));
}

TEST_F(Replacing, InitTakesAnAnimatedCopyOfTheBodyForAClipAndAnotherFigureForABody) {
    write_animated("another", three_part_body());
    EXPECT_THAT(init_and_run(), HasSubstr("another.glb: a clip"));
    EXPECT_THAT(studio.run({"--list"}).out, HasSubstr("body+a/sway/poke"));

    studio.write_model("coat", tube_file("coat", 0.13F, 0.5F, 0.7F));
    write_animated("another", three_part_body(0.12F));
    EXPECT_THAT(init_and_run(), HasSubstr("another.glb: 1 garments"));
    EXPECT_THAT(studio.run({"--list"}).out, Not(HasSubstr("body+a/sway/poke")));
}

TEST_F(Replacing, InitTakesABareStandInAmongClipsForAClip) {
    write_animated("clips/sway", tube_file("mannequin", 0.12F, 0, 1));
    EXPECT_THAT(init_and_run(), HasSubstr("sway.glb: a clip"));
    EXPECT_THAT(studio.run({"--list"}).out, HasSubstr("body+a/sway/poke"));

    std::filesystem::rename(studio.folder / "clips/sway.glb", studio.folder / "sway.glb");
    EXPECT_THAT(init_and_run(), Not(HasSubstr("sway.glb: a clip")));
}

TEST(RealWardrobe, EachDecentralandWearableReplacesItsRegionOfItsOwnBody) {
    SKIP_WITHOUT_CORPUS();
    const Path folder = Path(corpus_file("../field/decentraland")).lexically_normal();
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is not there.";
    const Survey survey = survey_files(expand_glob(folder, "**"));
    EXPECT_TRUE(survey.left_out.empty());
    EXPECT_EQ(survey.clips_with_a_mesh.size(), 3U);
    ASSERT_EQ(survey.figures.size(), 2U);
    const std::map<Path, std::string> part_by_folder{
        {"feet", "Feet_BaseMesh"}, {"lower", "lBody_BaseMesh"}, {"upper", "uBody_BaseMesh"}};
    for (const SurveyedFigure& figure : survey.figures) {
        const bool is_male = figure.file.stem() == "BaseMale";
        EXPECT_EQ(figure.clips.size(), 11U);
        EXPECT_THAT(figure.garments, ElementsAre());
        for (const SurveyedRegion& region : figure.regions) {
            for (const Path& garment : region.garments) {
                const std::string part = (is_male ? "M_" : "F_") + part_by_folder.at(garment.parent_path().filename());
                EXPECT_THAT(region.parts, ::testing::Contains(part)) << garment;
                EXPECT_FALSE(garment.filename().string().starts_with(is_male ? "F_" : "M_")) << garment;
            }
        }
    }
}

}  // namespace
}  // namespace fitgate::testing
