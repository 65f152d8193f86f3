// Whole packs, other targets, ranges, found cycles and locked feet.

#include "qa/io/asset_file.h"
#include "qa/model/canonical_rig.h"
#include "tests/support/posed.h"
#include "tests/support/shell.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class TakePacks : public FilesTest {
protected:
    /// A loop, a loop that is cut short, a pose, and a second loop.
    std::string library() const {
        const auto clip = [](const char* name, int frames) {
            BakedClip walk = canonical_walk(15);
            walk.name = name;
            walk.poses.resize(frames);
            return foreign_take(walk).clip;
        };
        return save(
            "library.glb", foreign_take(canonical_walk(2)).character,
            {clip("Rig|Walk_Loop", 16), clip("Rig|Cut_Loop", 12), clip("Rig|Pose", 2), clip("Rig|Jog_Loop", 16)});
    }
    std::string saved(const BakedClip& motion, const RigStyle& style = {}) const {
        const ForeignTake take = foreign_take(motion, style);
        return save("take.glb", take.character, {take.clip});
    }
    Outcome convert(std::vector<std::string> words) const {
        words.insert(words.begin(), {"convert", "--exchange", folder / "x", "--id", "a", "--json", "--src"});
        return run_fitgate(words);
    }
    std::vector<std::string> clips_in(const std::string& file) const {
        std::vector<std::string> names;
        for (const Clip& clip : read_asset(folder / file).clips) names.push_back(clip.name);
        return names;
    }
    BakedClip converted() const {
        const Asset asset = read_asset(folder / "x/converted-glb/a.glb");
        return bake_clip(asset.character.skeleton, asset.clips.at(0));
    }
    static double motion_metric(const Outcome& outcome, const char* name) {
        const nlohmann::json results = nlohmann::json::parse(outcome.out);
        for (const nlohmann::json& result : results.at("cases")) {
            if (result["gate"] == "motion") return result["metrics"].at(name);
        }
        throw std::runtime_error("no motion case: " + outcome.err);
    }
    /// Standing, then three strides of 30 frames that get slowly wider, then standing.
    static BakedClip long_capture() {
        BakedClip capture = canonical_walk(30);
        const std::vector<Pose> stride(capture.poses.begin(), capture.poses.end() - 1);
        capture.poses.assign(25, stride[0]);
        for (int frame = 0; frame < 90; ++frame) {
            capture.poses.push_back(stride[frame % 30]);
            capture.poses.back()[canonical_bone("pelvis")].translation.x() += 0.01F * static_cast<float>(frame);
            turn_bone(capture, "upperarm_l", 0.05F * static_cast<float>(frame), capture.frames() - 1,
                      capture.frames() - 1);
        }
        capture.poses.insert(capture.poses.end(), 25, Pose(capture.poses.back()));
        return capture;
    }
};

TEST_F(TakePacks, AGlobSetsBadTakesAsideAndTheRestConvert) {
    const Outcome outcome = convert({library(), "--take", "*"});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("2 of 4 takes are GREEN"), HasSubstr(": Cut_Loop, Pose.")));
    EXPECT_THAT(clips_in("x/converted-glb/a.glb"), ElementsAre("Walk_Loop", "Jog_Loop"));
    EXPECT_THAT(clips_in("x/rejected/a.glb"), ElementsAre("Cut_Loop"));
    EXPECT_THAT(read_file(folder / "x/converted-glb/a.provenance.json"), Not(HasSubstr("Cut_Loop")));
    EXPECT_THAT(run_shell(folder, "sed -n '/^## /q;p' x/reports/*.md").out,
                AllOf(HasSubstr("| Walk_Loop | green |"), HasSubstr("| Pose | **set aside**: intake.IC-2 |")));

    EXPECT_EQ(convert({library(), "--take", "W*", "--take", "Jog_Loo?"}).exit_code, 0);
    EXPECT_THAT(convert({library(), "--take", "*_Loop", "--range", "0:15"}).err,
                HasSubstr("Set aside by motion: Cut_Loop."));
    EXPECT_THAT(convert({library(), "--take", "X*"}).err, HasSubstr("no take matches \"X*\""));
}

TEST_F(TakePacks, TakesThatAreNamedOneByOneShipTogetherOrNotAtAll) {
    EXPECT_EQ(convert({library(), "--take", "Walk_Loop", "--take", "Cut_Loop"}).exit_code, 1);
    EXPECT_FALSE(std::filesystem::exists(folder / "x/converted-glb/a.glb"));
}

TEST_F(TakePacks, ASuiteTakesAGlobAndOneCommandRenewsItsKnownGoodClips) {
    library();
    const std::string suite = folder.write(
        "suite.json", R"({"subjects": {"kind": "takes", "takes": "library.glb", "take": "*", "known": "known"}})");
    const auto run = [&] { return run_fitgate({"run", suite, "--no-cache", "--json", "--out", folder / "out"}); };
    EXPECT_THAT(run().out, HasSubstr("fitgate retarget --suite"));
    ASSERT_EQ(run_fitgate({"retarget", "--suite", suite}).exit_code, 0);
    EXPECT_THAT(clips_in("known/library-Cut_Loop.glb"), ElementsAre("Cut_Loop"));
    const Outcome outcome = run();
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("set aside these takes of library.glb: Rig|Pose (IC-2)"), HasSubstr("\"pass\":6")));
    EXPECT_EQ(run_fitgate({"retarget", "--suite", suite, "--no-foot-lock"}).exit_code, 2);
}

TEST_F(TakePacks, AnyHumanoidIsATarget) {
    const RigStyle style{.family = "unreal5",
                         .arm_drop_deg = 45,
                         .roll_seed = 7,
                         .world_turn = Quat(Eigen::AngleAxisf(pi / 2, Vec3::UnitY()))};
    const ForeignTake wanted = foreign_take(canonical_walk(), style);
    const std::string target = save("target.glb", wanted.character);
    ASSERT_EQ(convert({saved(canonical_walk()), "--target", target, "--loop", "cycle", "--no-foot-lock"}).exit_code, 0);
    const Skeleton& skeleton = wanted.character.skeleton;
    EXPECT_EQ(joint_names(read_asset(folder / "x/converted-glb/a.glb").character.skeleton), joint_names(skeleton));
    const JointPaths expected = joint_paths(skeleton, bake_clip(skeleton, wanted.clip));
    const JointPaths found = joint_paths(skeleton, converted());
    for (std::size_t frame = 0; frame < expected.size(); ++frame)
        EXPECT_LT(apart_mm(found.at(frame), expected[frame]), 1);
}

TEST_F(TakePacks, ARangeKeepsJustItsFrames) {
    const std::string take = saved(canonical_walk(30));
    ASSERT_EQ(convert({take, "--no-foot-lock", "--range", "10:19"}).exit_code, 0);
    BakedClip wanted = canonical_walk(30);
    wanted.poses = {wanted.poses.begin() + 10, wanted.poses.begin() + 20};
    ASSERT_EQ(converted().frames(), 10);
    EXPECT_LT(worst_joint_error_mm(converted(), wanted), 0.5);
    ASSERT_EQ(convert({take, "--range", "20:"}).exit_code, 0);
    EXPECT_EQ(converted().frames(), 11);
    EXPECT_THAT(convert({take, "--range", "20:31"}).err, HasSubstr("has frames 0 to 30"));
    EXPECT_THAT(convert({take, "--range", "20-30"}).err, HasSubstr("Write FIRST:LAST"));
}

TEST_F(TakePacks, LoopFindCutsOutOneStrideAndNotTheStanding) {
    const std::string take = saved(long_capture());
    EXPECT_EQ(convert({take, "--loop", "cycle", "--in-place"}).exit_code, 1);
    const Outcome outcome = convert({take, "--loop", "find", "--in-place"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(converted().frames(), 31);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("The best cycle is frames"), HasSubstr("moved joints by up to")));
    EXPECT_THAT(convert({take, "--loop", "find"}).err, HasSubstr("loop-seam.root-drift"));
}

TEST_F(TakePacks, LoopFindInventsNoCycle) {
    BakedClip half = canonical_walk(80);
    half.poses.resize(40);
    const Outcome outcome = convert({saved(half), "--loop", "find", "--in-place"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("No cycle was found"));
}

TEST_F(TakePacks, FeetAreLockedToTheSourcesOnLegsOfOtherProportions) {
    Character stilted = foreign_take(canonical_walk(2)).character;
    for (const std::string side : {"Left", "Right"}) {
        const auto offset = [&](const char* name) -> Vec3& {
            return stilted.skeleton.bones[find_bone(stilted.skeleton, side + name)].rest.translation;
        };
        offset("UpLeg").x() *= 2;
        offset("Leg") *= 0.6F;
        offset("Foot") *= 1.4F;
    }
    const std::string target = save("target.glb", {"", stilted.skeleton});
    for (const float turn_deg : {0.0F, 120.0F}) {
        BakedClip walk = bake_clip(canonical_skeleton(), builtin_clip_file("walk").asset.clips[0]);
        for (int frame = 0; frame < walk.frames(); ++frame)
            walk.poses[frame][0].rotation =
                Eigen::AngleAxisf(radians(turn_deg) * static_cast<float>(frame) / 30, Vec3::UnitY()) *
                walk.poses[frame][0].rotation;
        EXPECT_GT(motion_metric(convert({saved(walk), "--target", target, "--no-foot-lock"}), "max_foot_slide_mm"), 20);
        const Outcome locked = convert({saved(walk), "--target", target, "--loop", turn_deg == 0 ? "cycle" : "none"});
        EXPECT_EQ(locked.exit_code, 0) << locked.err;
        EXPECT_LT(motion_metric(locked, "max_foot_slide_mm"), 1);
        EXPECT_LT(motion_metric(locked, "max_floor_mm"), 1);
    }
}

TEST_F(TakePacks, LoopFixSaysHowFarItMovedThingsAndWhatItMadeWorse) {
    const auto fixed = [&](const char* bone) {
        BakedClip walk = canonical_walk();
        for (int frame = 1; frame <= 30; ++frame) turn_bone(walk, bone, 0.4F * static_cast<float>(frame), frame, frame);
        return run_fitgate({"loop-fix", "--src", saved(walk), "--out", folder / "fixed.glb"}).out;
    };
    EXPECT_THAT(fixed("upperarm_l"),
                AllOf(HasSubstr("turned them by up to 6."), HasSubstr("(LeftArm)"), HasSubstr("no worse")));
    EXPECT_THAT(fixed("thigh_l"), ::testing::ContainsRegex("Worse: Left(Foot|Toe[A-Za-z_]*) slides"));
}

TEST_F(TakePacks, AFailedWriteLeavesEveryEarlierFileAsItWas) {
    ASSERT_EQ(convert({saved(canonical_walk(20))}).exit_code, 0);
    const auto contents = [&] { return run_shell(folder, "find x -type f | sort | xargs cksum").out; };
    const std::string before = contents();
    saved(canonical_walk(600));
    // The provenance is smaller than this limit, and the clip larger.
    const Outcome full =
        run_shell(folder, "trap '' XFSZ; ulimit -f 300; fitgate convert --exchange x --id a --src take.glb");
    EXPECT_EQ(full.exit_code, 3);
    EXPECT_THAT(full.err, HasSubstr(": cannot write it"));
    EXPECT_EQ(contents(), before);
}

TEST_F(TakePacks, RealPacksAndCapturesConvert) {
    SKIP_WITHOUT_CORPUS();
    EXPECT_THAT(convert({corpus_file("takes/ual/AnimationLibrary_Godot_Standard.gltf"), "--take", "*"}).err,
                HasSubstr("42 of 46 takes are GREEN"));
    const Outcome capture = convert({corpus_file("takes/cmu/02_01.bvh"), "--loop", "find", "--in-place"});
    EXPECT_EQ(capture.exit_code, 0);
    EXPECT_NEAR(converted().length_s(), 1.1, 0.1);
    EXPECT_LT(motion_metric(capture, "max_foot_slide_mm"), 20);
    EXPECT_LT(motion_metric(convert({corpus_file("kaykit/Knight.glb"), "--take", "Walking_A", "--loop", "cycle"}),
                            "max_foot_slide_mm"),
              20);
}

}  // namespace
}  // namespace fitgate::testing
