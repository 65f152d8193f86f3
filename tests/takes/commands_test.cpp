#include <nlohmann/json.hpp>

#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/io/hash.h"
#include "qa/io/image_file.h"
#include "qa/io/installation.h"
#include "qa/io/json.h"
#include "qa/model/canonical_rig.h"
#include "qa/takes/report/take_report.h"
#include "tests/support/fbx_text.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class TakeCommands : public ::testing::Test {
protected:
    std::string write_take(const std::string& name, const ForeignTake& take) const {
        return folder.write(name, encode_glb(take.character, std::array{take.clip}));
    }

    std::string write_walk(const std::string& name, int frames = 16, const RigStyle& style = {}) const {
        BakedClip walk = canonical_walk(15);
        walk.poses.resize(frames);
        return write_take(name, foreign_take(walk, style));
    }

    Outcome run(std::vector<std::string> words) const {
        words.insert(words.end(), {"--exchange", folder / "x"});
        return run_fitgate(words);
    }

    bool has(const std::string& name) const { return std::filesystem::exists(folder / ("x/" + name)); }

    /// The report of that id, or with a name a file in its folder.
    std::string report(const std::string& id, const std::string& name = "") const {
        for (const auto& entry : std::filesystem::directory_iterator(folder / "x/reports")) {
            if (!entry.is_directory() || !entry.path().filename().string().starts_with(id + "-2")) continue;
            return read_file(name.empty() ? Path(entry.path().string() + ".md") : entry.path() / name);
        }
        return "";
    }

    ScratchFolder folder;
};

TEST_F(TakeCommands, ConvertShipsBothVariantsWithProvenanceAndAReport) {
    const std::string take = write_walk("walk.glb");
    const Outcome outcome = run({"convert", "--src", take, "--id", "nd_01", "--loop", "cycle"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    EXPECT_EQ(read_asset(folder / "x/converted-glb/nd_01.glb").clips.at(0).name, "walk");
    const Json provenance = parse_json(read_file(folder / "x/pingpong-glb/nd_01_pp.provenance.json"), "");
    EXPECT_EQ(provenance["clips"][0]["source_hash"], content_hash(read_file(take)));
    EXPECT_EQ(provenance["clips"][0]["family"], "mixamo");
    EXPECT_EQ(provenance["verdicts"]["nd_01/walk/loop-seam"], "pass");
    for (const char* piece : {"| IC-9 |", "| cycle | yes | smooth |", "| ping-pong | no | smooth |", "film-strip.svg",
                              "- [ ] A person has [watched it play](nd_01-"}) {
        EXPECT_THAT(report("nd_01"), HasSubstr(piece));
    }
    EXPECT_THAT(report("nd_01", "junit.xml"), HasSubstr("name=\"nd_01/walk/motion\""));
    EXPECT_THAT(report("nd_01", "1-cycle-seam.svg"), HasSubstr("<polyline"));

    const std::string first = read_file(folder / "x/converted-glb/nd_01.glb");
    run({"convert", "--src", take, "--id", "nd_01", "--loop", "cycle"});
    EXPECT_EQ(read_file(folder / "x/converted-glb/nd_01.glb"), first);
}

TEST_F(TakeCommands, ARedGateLeavesNothingShippableAndLoopFixMendsIt) {
    ASSERT_EQ(run({"convert", "--src", write_walk("a_Loop.glb"), "--id", "a"}).exit_code, 0);
    const Outcome outcome = run({"convert", "--src", write_walk("a_Loop.glb", 12), "--id", "a"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.out, HasSubstr("loop-seam.pose-gap"));
    EXPECT_FALSE(has("converted-glb/a.glb") || has("pingpong-glb/a_pp.glb"));
    EXPECT_TRUE(has("rejected/a.earlier.glb"));
    EXPECT_THAT(report("a"), HasSubstr("- [ ] The declared loop is smooth"));

    EXPECT_EQ(run_fitgate({"loop-qc", "--src", folder / "x/rejected/a.glb", "--out", folder / "qc"}).exit_code, 1);
    EXPECT_THAT(read_file(folder / "qc/junit.xml"), HasSubstr("<failure"));
    EXPECT_EQ(run({"loop-fix", "--src", folder / "x/rejected/a.glb"}).exit_code, 0);
    EXPECT_EQ(run_fitgate({"loop-qc", "--src", folder / "x/looped-glb/a.glb"}).exit_code, 0);
    EXPECT_EQ(parse_json(read_file(folder / "x/looped-glb/a.provenance.json"),
                         "")["clips"][0]["source_provenance"]["command"],
              "convert");
}

TEST_F(TakeCommands, OnlyTheDeclaredLoopIsJudged) {
    const std::string take = write_walk("cut.glb", 12);
    EXPECT_EQ(run({"convert", "--src", take, "--id", "a"}).exit_code, 0);
    EXPECT_EQ(run({"convert", "--src", take, "--id", "b", "--ease", "0"}).exit_code, 1);
    EXPECT_EQ(run({"convert", "--src", take, "--id", "c", "--ease", "0", "--loop", "none"}).exit_code, 0);
    EXPECT_TRUE(has("converted-glb/c.glb") && has("rejected/c_pp.glb") && !has("pingpong-glb/c_pp.glb"));
    EXPECT_EQ(run({"pingpong", "--src", take}).exit_code, 0);
    EXPECT_TRUE(has("pingpong-glb/cut_pp.glb"));
}

TEST_F(TakeCommands, ARigThatIsNoHumanoidIsRejected) {
    const std::string take = write_take("arm.glb", {limb_character({coarse_arm()}), elbow_bend(30)});
    const Outcome rejected = run({"convert", "--src", take, "--id", "a"});
    EXPECT_EQ(rejected.exit_code, 2);
    EXPECT_THAT(rejected.out, ::testing::AllOf(HasSubstr("root, upper, lower, hand"), HasSubstr("intake.IC-1")));
    EXPECT_THAT(report("a"), HasSubstr("REJECTED"));
    EXPECT_EQ(run({"retarget", "--src", take, "--out", folder / "a.glb"}).exit_code, 1);
}

TEST_F(TakeCommands, AnUnknownRigGetsAWarningUntilItsMapIsPinned) {
    ForeignTake unknown = foreign_take(canonical_walk(15));
    for (Bone& bone : unknown.character.skeleton.bones) bone.name += "_acme";
    const std::string take = write_take("walk.glb", unknown);
    const Outcome guessed = run({"convert", "--src", take, "--id", "a"});
    EXPECT_EQ(guessed.exit_code, 0);
    EXPECT_THAT(guessed.out, ::testing::AllOf(HasSubstr("mapped by its shape"), HasSubstr("intake.IC-1")));
    const std::vector<std::string> draft{"suggest-map", "--src", take, "--out", folder / "x/rigs/acme.json"};
    ASSERT_EQ(run_fitgate(draft).exit_code, 0);
    EXPECT_EQ(run({"validate", "--src", take}).exit_code, 0);
    EXPECT_EQ(run_fitgate(draft).exit_code, 2);
}

TEST_F(TakeCommands, IntakeRejectsNoMotionSeveralTakesAndNoMesh) {
    const Outcome still = run({"validate", "--src", write_walk("still.glb", 5)});
    EXPECT_EQ(still.exit_code, 1);
    EXPECT_THAT(still.out, ::testing::AllOf(HasSubstr("IC-2 REJECT"), HasSubstr("exported WITHOUT motion")));
    EXPECT_EQ(run({"validate", "--src", write_walk("six.glb", 6)}).exit_code, 0);

    const ForeignTake take = foreign_take(canonical_walk(8));
    Clip second = take.clip;
    second.name = "Rig|Run";
    const std::string two = folder.write("two.glb", encode_glb(take.character, std::array{take.clip, second}));
    EXPECT_THAT(run({"validate", "--src", two}).out, HasSubstr("IC-5 REJECT"));
    EXPECT_EQ(run({"validate", "--src", two, "--take", "Run"}).exit_code, 0);
    ASSERT_EQ(run({"convert", "--src", two, "--take", "Walk", "--take", "Run", "--id", "pack"}).exit_code, 0);
    EXPECT_EQ(read_asset(folder / "x/converted-glb/pack.glb").clips.at(1).name, "Run");

    const std::string bare = folder.write("bare.fbx", fbx_text(take, {.has_mesh = false}));
    EXPECT_THAT(run({"validate", "--src", bare}).out, HasSubstr("IC-6 REJECT"));
    EXPECT_EQ(run({"validate", "--src", bare, "--allow-no-mesh"}).exit_code, 2);
    EXPECT_EQ(run({"validate", "--src", folder.write("junk.fbx", "junk")}).exit_code, 3);
}

TEST_F(TakeCommands, TheChecklistWritesNoSidecarForATakeThatIsNotThere) {
    const Outcome outcome = run_fitgate({"export-checklist", "--src", folder / "typo/wave.fbx"});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("wave.fbx: no such file"));
    EXPECT_FALSE(std::filesystem::exists(folder / "typo"));
}

TEST_F(TakeCommands, IntakeWarnsOfAMissingSidecarAnAPoseAndLargeTextures) {
    const std::string iclone = write_walk("wave.glb", 16, {.family = "cc_base"});
    EXPECT_THAT(run({"validate", "--src", iclone}).out, HasSubstr("IC-8 warn"));
    ASSERT_EQ(run_fitgate({"export-checklist", "--src", iclone}).exit_code, 0);
    EXPECT_EQ(run({"validate", "--src", iclone}).exit_code, 0);
    ASSERT_EQ(run_fitgate({"export-checklist", "--src", iclone, "--a-pose", "--replace"}).exit_code, 0);
    EXPECT_THAT(run({"validate", "--src", iclone}).out, HasSubstr("IC-3 warn"));

    for (const int side_px : {512, 513}) {
        ForeignTake take = foreign_take(canonical_walk(8));
        Mesh& mesh = take.character.parts[0].mesh;
        mesh.uvs.assign(mesh.positions.size(), Vec2::Zero());
        mesh.materials[0].base_colour_texture =
            std::make_shared<Texture>(Texture{"skin", "image/png", encode_png(Image(side_px, 2))});
        EXPECT_THAT(run({"validate", "--src", write_take("textured.glb", take)}).out,
                    HasSubstr(side_px > 512 ? "IC-7 warn" : "IC-7 pass"));
    }
}

TEST_F(TakeCommands, ARegisteredOrUnsafeIdIsRejectedAndWhatShippedIsKept) {
    const std::string take = write_walk("walk.glb");
    ASSERT_EQ(run({"convert", "--src", take, "--id", "nd_02"}).exit_code, 0);
    folder.write("x/REGISTRY.md", "| id |\n|---|\n| nd_02 |\n");
    const Outcome again = run({"convert", "--src", take, "--id", "nd_02"});
    EXPECT_EQ(again.exit_code, 2);
    EXPECT_THAT(again.out, ::testing::AllOf(HasSubstr("next free id is nd_03"), HasSubstr("-again.md")));
    EXPECT_THAT(again.out, HasSubstr("intake.IC-9"));
    EXPECT_TRUE(has("converted-glb/nd_02.glb"));
    EXPECT_EQ(run({"convert", "--src", take, "--id", "../out"}).exit_code, 2);
    EXPECT_FALSE(has("out.glb"));
}

TEST_F(TakeCommands, AFolderConvertsAsABatchPastADamagedFile) {
    write_walk("in/b walk.glb");
    folder.write("in/a.fbx", "junk");
    const Outcome outcome = run({"convert", "--src", folder / "in"});
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.out, HasSubstr("1 green, 0 red, 0 rejected at intake, 1 unreadable"));
    EXPECT_TRUE(has("converted-glb/b_walk.glb"));
}

TEST_F(TakeCommands, ACalibrationFrameIsDroppedUnlessKept) {
    BakedClip walk = canonical_walk(40);
    walk.poses.insert(walk.poses.begin(), rest_pose(canonical_skeleton()));
    const std::string take = write_take("capture.glb", foreign_take(walk));
    EXPECT_THAT(run({"convert", "--src", take, "--id", "a", "--loop", "cycle"}).out,
                HasSubstr("motion.calibration-frame"));
    EXPECT_EQ(key_times(read_asset(folder / "x/converted-glb/a.glb").clips.at(0)).size(), 41U);
    EXPECT_THAT(run({"convert", "--src", take, "--id", "b", "--keep-first-frame"}).out,
                HasSubstr("stopped by motion.pop"));
}

TEST_F(TakeCommands, AnOrdinaryFirstFrameIsKept) {
    const Outcome outcome = run({"convert", "--src", write_walk("walk.glb"), "--id", "a", "--loop", "cycle"});
    ASSERT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out, Not(HasSubstr("motion.calibration-frame")));
}

TEST_F(TakeCommands, ADriftedGameRigStopsConvertUntilItIsPinnedAgain) {
    const auto write_rig = [&](float drift_m) {
        Skeleton rig = canonical_skeleton();
        rig.bones[canonical_bone("calf_l")].rest.translation.y() += drift_m;
        folder.write("x/game.glb", encode_glb({"game", rig, {}}));
    };
    folder.write("x/exchange.json", R"({"game_rig": "game.glb", "target": "target.glb"})");
    const std::vector<std::string> convert{"convert", "--src", write_walk("walk.glb"), "--id", "a"};
    write_rig(0);
    ASSERT_EQ(run({"verify-target", "--repin"}).exit_code, 0);
    write_rig(5e-6F);
    EXPECT_EQ(run({"verify-target"}).exit_code, 0);
    write_rig(2e-5F);
    EXPECT_EQ(run({"verify-target"}).exit_code, 1);
    const Outcome outcome = run(convert);
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("calf_l rests 0.020 mm"), HasSubstr("--repin")));
    EXPECT_FALSE(has("converted-glb"));
    ASSERT_EQ(run({"verify-target", "--repin"}).exit_code, 0);
    EXPECT_EQ(run(convert).exit_code, 0);
}

TEST_F(TakeCommands, RenameChangesOnlyTheName) {
    const std::string take = write_walk("walk.glb");
    ASSERT_EQ(run({"retarget", "--src", take, "--out", folder / "a.glb"}).exit_code, 0);
    ASSERT_EQ(run_fitgate({"rename", "--src", folder / "a.glb", "--name", "Märsch \"2\"", "--out", folder / "b.glb"})
                  .exit_code,
              0);
    EXPECT_EQ(read_asset(folder / "b.glb").clips.at(0).name, "Märsch \"2\"");
    EXPECT_EQ(run_fitgate({"curve-diff", folder / "a.glb", folder / "b.glb"}).exit_code, 0);
    EXPECT_EQ(run_fitgate({"rename", "--src", folder / "a.glb", "--name", "x", "--clip", "absent"}).exit_code, 2);
    EXPECT_EQ(run({"retarget", "--src", take, "--out", take}).exit_code, 2);
}

TEST_F(TakeCommands, UsersNamesStayTextInTheReport) {
    ASSERT_EQ(run({"convert", "--src", write_walk("walk.glb"), "--id", "a", "--name", "<b>|[x](y)"}).exit_code, 0);
    EXPECT_THAT(report("a"), Not(HasSubstr("<b>")));
    EXPECT_THAT(report("a", "junit.xml"), Not(HasSubstr("<b>")));
}

TEST_F(TakeCommands, ATakeInWhichOnlyAPropMovesIsNotGreen) {
    ForeignTake take = foreign_take(canonical_walk(8));
    take.character.skeleton.bones.push_back({"Prop"});
    take.clip.tracks.resize(1);
    take.clip.tracks[0].bone = take.character.skeleton.size() - 1;
    const Outcome outcome = run({"convert", "--src", write_take("prop.glb", take), "--id", "a", "--loop", "none"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.out, HasSubstr("nothing in it moves"));
}

TEST_F(TakeCommands, WearRunsPokeThroughTheTake) {
    const std::string dressed = folder / "athlete.glb";
    ASSERT_EQ(run_fitgate({"build", (fixtures_folder() / "cast/athlete.json").string(), "-o", dressed}).exit_code, 0);
    run({"convert", "--src", write_walk("walk.glb"), "--id", "a", "--wear", dressed});
    const Json last = parse_json(report("a", "results.json"), "results.json")["cases"].back();
    EXPECT_EQ(last["gate"], "poke");
    EXPECT_EQ(last["clip"], "walk");
    EXPECT_EQ(last["metrics"]["frames"], 16);
}

TEST_F(TakeCommands, WearStopsATakeThatBreaksThroughARealShirt) {
    SKIP_WITHOUT_CORPUS();
    const Outcome outcome =
        run({"convert", "--src", write_walk("walk.glb"), "--id", "a", "--wear",
             corpus_file("bodies/Superhero_Male_FullBody.gltf"), "--wear", corpus_file("shells/shirt_stiff.glb")});
    EXPECT_THAT(outcome.out, HasSubstr("RED: stopped by poke.skin-through-cloth"));
    EXPECT_FALSE(has("converted-glb/a.glb"));
}

TEST_F(TakeCommands, RealRigsConvertAsTheyAreAndWithTheirMapsPinned) {
    SKIP_WITHOUT_CORPUS();
    const std::vector<std::array<std::string, 2>> takes{{"takes/ual/AnimationLibrary_Godot_Standard.gltf", "Walk_Loop"},
                                                        {"takes/legacy/Male_Casual.fbx", "Man_Run"},
                                                        {"takes/cmu/02_01.bvh", "Motion"},
                                                        {"takes/cmu/131_03.bvh", "Motion"},
                                                        {"takes/cmu/91_48.fbx", "91_48"},
                                                        {"kaykit/Knight.glb", "Running_A"}};
    for (const auto& [file, take] : takes) {
        const std::string id = Path(file).stem().string();
        const std::vector<std::string> convert{"convert", "--src", corpus_file(file), "--take", take,
                                               "--id",    id,      "--allow-no-mesh"};
        EXPECT_EQ(run(convert).exit_code, 0) << file;
        run_fitgate({"suggest-map", "--src", corpus_file(file), "--out", folder / ("x/rigs/" + id + ".json")});
        const Outcome outcome = run(convert);
        EXPECT_EQ(outcome.exit_code, 0) << file << outcome.out << outcome.err;
    }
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
