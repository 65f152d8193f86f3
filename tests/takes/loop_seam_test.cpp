#include "qa/takes/gates/loop_seam.h"

#include "qa/io/asset_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/takes/clips/loops.h"
#include "qa/takes/clips/repair_cost.h"
#include "tests/support/harness.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

CaseResult seam_of(const BakedClip& clip, const Skeleton& skeleton = canonical_skeleton()) {
    return measure_loop_seam(skeleton, to_keyed_clip(skeleton, clip), {}).result;
}

BakedClip without_last_frames(BakedClip clip, int count) {
    clip.poses.resize(clip.frames() - count);
    return clip;
}

BakedClip walk_that_travels(float distance_m) {
    BakedClip walk = canonical_walk();
    for (int frame = 0; frame <= 30; ++frame) walk.poses[frame][0].translation.z() = distance_m * frame / 30;
    return walk;
}

TEST(LoopSeamGate, PassesACycleAtAnyPace) {
    for (const int steps : {8, 30, 120})
        EXPECT_THAT(codes_in(seam_of(canonical_walk(steps)), Severity::info), IsEmpty()) << steps;
}

TEST(LoopSeamGate, PassesALastFrameThatLeadsIntoTheFirstAndSaysSo) {
    const CaseResult result = seam_of(without_last_frames(canonical_walk(), 1));
    EXPECT_THAT(codes_in(result), IsEmpty());
    EXPECT_THAT(codes_in(result, Severity::info), ElementsAre("loop-seam.no-closing-frame"));
}

TEST(LoopSeamGate, FailsACycleThatLacksOneFrameMore) {
    EXPECT_THAT(codes_in(seam_of(without_last_frames(canonical_walk(), 2))), Contains("loop-seam.pose-gap"));
}

TEST(LoopSeamGate, NamesTheBoneThatDoesNotComeBack) {
    const auto with_creep = [](float gap_deg) {
        BakedClip walk = canonical_walk();
        for (int frame = 1; frame <= 30; ++frame) turn_bone(walk, "neck_01", gap_deg * frame / 30, frame, frame);
        return seam_of(walk);
    };
    const CaseResult result = with_creep(1.5F);
    ASSERT_THAT(codes_in(result), ElementsAre("loop-seam.pose-gap"));
    EXPECT_EQ(result.findings[0].bone, "neck_01");
    EXPECT_NEAR(result.findings[0].figures.at("pose_gap_deg"), 1.5, 0.01);
    EXPECT_THAT(codes_in(with_creep(0.8F)), IsEmpty());
}

TEST(LoopSeamGate, TakesANegatedQuaternionForTheSameRotation) {
    Clip clip = to_keyed_clip(canonical_skeleton(), canonical_walk(29));
    for (Track& track : clip.tracks) {
        for (std::size_t key = 1; key < track.rotation.values.size(); key += 2)
            track.rotation.values[key].coeffs() *= -1;
    }
    EXPECT_THAT(codes_in(measure_loop_seam(canonical_skeleton(), clip, {}).result), IsEmpty());
}

TEST(LoopSeamGate, FailsABoneThatBouncesAtTheSeam) {
    BakedClip walk = canonical_walk();
    for (int frame = 1; frame < 30; ++frame) turn_bone(walk, "neck_01", 20 * std::sin(pi * frame / 30), frame, frame);
    EXPECT_THAT(codes_in(seam_of(walk), Severity::fail), ElementsAre("loop-seam.velocity-gap"));
}

TEST(LoopSeamGate, FailsRootDriftOverACentimetre) {
    const CaseResult result = seam_of(walk_that_travels(0.015F));
    EXPECT_THAT(codes_in(result), ElementsAre("loop-seam.root-drift"));
    EXPECT_NEAR(result.metrics.at("root_drift_mm"), 15, 0.01);
    EXPECT_THAT(codes_in(seam_of(walk_that_travels(0.008F))), IsEmpty());
}

TEST(LoopSeamGate, NamesAHeldFrameAtEitherEnd) {
    for (const int frame : {0, 30}) {
        BakedClip walk = canonical_walk();
        walk.poses.insert(walk.poses.begin() + frame, Pose(walk.poses[frame]));
        EXPECT_THAT(codes_in(seam_of(walk)), Contains("loop-seam.held-frame")) << frame;
        EXPECT_EQ(close_loop(canonical_skeleton(), walk).clip.frames(), 31);
    }
}

TEST(LoopSeamGate, FailsAWalkThatFreezesButNotAPauseThatIsEasedInto) {
    for (const int frames : {3, 8, 40}) {
        BakedClip walk = canonical_walk();
        BakedClip eased = ping_pong(without_last_frames(walk, 10), 0.3F);
        for (BakedClip* clip : {&walk, &eased}) clip->poses.insert(clip->poses.end(), frames, Pose(clip->poses.back()));
        EXPECT_THAT(codes_in(seam_of(walk)), Contains("loop-seam.held-frame")) << frames;
        EXPECT_THAT(codes_in(seam_of(eased)), IsEmpty()) << frames;
        EXPECT_EQ(close_loop(canonical_skeleton(), walk).clip.frames(), 31);
    }
}

TEST(LoopSeamGate, FailsArmsThatSnapAwayAtBothEndsButNotARecoil) {
    for (const int frames : {1, 2, 5}) {
        BakedClip walk = canonical_walk();
        for (const char* arm : {"upperarm_l", "upperarm_r"}) {
            turn_bone(walk, arm, 70, 0, frames - 1);
            turn_bone(walk, arm, 70, 31 - frames, 30);
        }
        EXPECT_THAT(codes_in(seam_of(walk)), Contains("loop-seam.pose-gap")) << frames;
        EXPECT_LT(worst_limb_error_deg(close_loop(canonical_skeleton(), walk).clip, canonical_walk()), 3) << frames;
    }
    BakedClip recoil = canonical_walk();
    for (int frame = 2; frame < 22; ++frame)
        turn_bone(recoil, "hand_r", 2.0F * static_cast<float>(22 - frame), frame, frame);
    EXPECT_THAT(codes_in(seam_of(recoil)), IsEmpty());
}

TEST(LoopSeamGate, FailsAFreezeThatOneBoneMovesThrough) {
    BakedClip walk = canonical_walk();
    walk.poses.insert(walk.poses.end(), 8, Pose(walk.poses.back()));
    for (int frame = 31; frame < 39; ++frame)
        turn_bone(walk, "Head", 2 * std::sin(pi * static_cast<float>(frame - 30) / 8), frame, frame);
    EXPECT_THAT(codes_in(seam_of(walk)), Contains("loop-seam.held-frame"));
}

TEST(LoopFix, LeavesASoundLoopAlone) {
    SKIP_WITHOUT_CORPUS();
    const Asset asset = read_asset(corpus_file("clips/Walk_Loop.glb"));
    const Skeleton& skeleton = asset.character.skeleton;
    const ClosedLoop loop = close_loop(skeleton, bake_clip(skeleton, asset.clips.at(0)));
    EXPECT_THAT(repair_cost_text(skeleton, loop), ::testing::HasSubstr("moved no joint"));
}

TEST(LoopSeamGate, FailsAMorphOrAScaleThatDoesNotComeBack) {
    const auto seam_with = [](float last_weight, float last_scale) {
        Clip clip = to_keyed_clip(canonical_skeleton(), canonical_walk());
        clip.morph_tracks = {{"billow", {Interpolation::linear, {0, 0.5F, 1}, {0, 0.5F, last_weight}}}};
        clip.tracks[canonical_bone("Head")].scale = {
            Interpolation::linear, {0, 0.5F, 1}, {Vec3::Ones(), Vec3::Constant(1.1F), Vec3::Constant(last_scale)}};
        return measure_loop_seam(canonical_skeleton(), clip, {}).result;
    };
    EXPECT_THAT(codes_in(seam_with(0, 1)), IsEmpty());
    EXPECT_THAT(seam_with(1, 1).findings.at(0).message, ::testing::StartsWith("The morph billow jumps 100.0%"));
    EXPECT_THAT(seam_with(0, 1.2F).findings.at(0).message, ::testing::StartsWith("The scale of Head jumps 20.0%"));
}

TEST(LoopSeamGate, WarnsOfKeysThatStartMoreThanHalfAFrameLate) {
    const auto late_by = [](float frames) {
        Clip clip = to_keyed_clip(canonical_skeleton(), canonical_walk());
        for (Track& track : clip.tracks) {
            for (float& time_s : track.rotation.times_s) time_s += frames / 30;
            for (float& time_s : track.translation.times_s) time_s += frames / 30;
        }
        return codes_in(measure_loop_seam(canonical_skeleton(), clip, {}).result);
    };
    EXPECT_THAT(late_by(1), ElementsAre("loop-seam.late-start"));
    EXPECT_THAT(late_by(0.55F), ElementsAre("loop-seam.late-start"));
    EXPECT_THAT(late_by(0.45F), IsEmpty());
}

TEST(LoopSeamGate, CannotPassAClipThatIsTooShortOrStill) {
    EXPECT_EQ(seam_of({.poses = std::vector(9, canonical_walk().poses[0])}).status, Status::skipped);
    EXPECT_EQ(seam_of(without_last_frames(canonical_walk(), 27)).status, Status::skipped);
}

TEST(PingPong, IsSmoothOnlyIfItsTurnsAreEased) {
    const BakedClip part = without_last_frames(canonical_walk(), 11);
    const BakedClip eased = ping_pong(part);
    EXPECT_THAT(codes_in(seam_of(eased)), IsEmpty());
    EXPECT_LT(worst_joint_error_mm({.poses = {part.poses.back()}}, {.poses = {eased.poses[eased.frames() / 2]}}), 0.01);
    EXPECT_THAT(codes_in(seam_of(ping_pong(part, 0)), Severity::fail), ElementsAre("loop-seam.velocity-gap"));
}

TEST(PingPong, IsJudgedAtItsFarTurnToo) {
    BakedClip start_from_still = without_last_frames(canonical_walk(), 30);
    start_from_still.poses.resize(20, start_from_still.poses[0]);
    for (int frame = 0; frame < 20; ++frame) turn_bone(start_from_still, "neck_01", 0.1F * frame * frame, frame, frame);
    EXPECT_THAT(codes_in(seam_of(ping_pong(start_from_still, 0))), ElementsAre("loop-seam.velocity-gap"));
}

TEST(LoopFix, ClosesACutAnywhereAndLeavesTheMiddleAlone) {
    for (int cut = 1; cut <= 20; ++cut) {
        const BakedClip broken = without_last_frames(walk_that_travels(1), cut);
        const BakedClip fixed = close_loop(canonical_skeleton(), broken).clip;
        EXPECT_THAT(codes_in(seam_of(fixed), Severity::info), IsEmpty()) << cut;
        const BoneIndex thigh = canonical_bone("thigh_l");
        const int middle = fixed.frames() / 2;
        EXPECT_LT(degrees(fixed.poses[middle][thigh].rotation.angularDistance(broken.poses[middle][thigh].rotation)),
                  cut < 6 ? 0.01 : 5);
    }
}

TEST(LoopSeamGate, PassesTheRealLoopsAndFailsThemWithoutTheirLastFifth) {
    SKIP_WITHOUT_CORPUS();
    for (const std::string name : {"Walk", "Jog_Fwd", "Sprint", "Dance", "Crouch_Fwd", "Idle", "Pistol_Idle"}) {
        const Asset asset = read_asset(corpus_file("clips/" + name + "_Loop.glb"));
        const Skeleton& skeleton = asset.character.skeleton;
        EXPECT_THAT(codes_in(measure_loop_seam(skeleton, asset.clips[0], {}).result), IsEmpty()) << name;
        if (name.ends_with("Idle")) continue;
        const BakedClip whole = bake_clip(skeleton, asset.clips[0]);
        const BakedClip cut = without_last_frames(whole, whole.frames() / 5);
        const CaseResult result = seam_of(cut, skeleton);
        RecordProperty(name + "_cut_share_of_limit", std::to_string(result.metrics.at("share_of_limit")));
        EXPECT_THAT(codes_in(result, Severity::fail), Contains("loop-seam.pose-gap")) << name;
        EXPECT_THAT(codes_in(seam_of(close_loop(skeleton, cut).clip, skeleton)), IsEmpty()) << name;
        EXPECT_THAT(codes_in(seam_of(ping_pong(cut, 0), skeleton), Severity::fail), Contains("loop-seam.velocity-gap"))
            << name;
    }
}

}  // namespace
}  // namespace fitgate::testing
