#include "qa/analysis/posed/between_frames.h"

#include "gates/character_gates.h"
#include "qa/motion/sampling.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

Character arm_in_stiff_sleeve() {
    return limb_character({arm_part(), tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"})});
}

/// The elbow is straight on each of the 31 frames, and bent at one key between frames 12 and 13.
Clip elbow_twitch(float angle_deg) {
    Clip clip = elbow_bend(angle_deg);
    Channel<Quat>& elbow = clip.tracks[0].rotation;
    elbow.times_s = {0, 0.405F, 0.41F, 0.415F, 1};
    elbow.values = {elbow.values[0], elbow.values[0], elbow.values[1], elbow.values[0], elbow.values[0]};
    return clip;
}

CaseResult poke_clip(const Character& character, const Clip& clip, float fps, bool is_continuous) {
    return Exam(dress({character}), {{&poke_gate}})
        .run(std::vector<Playback>{{clip, frame_times(clip, fps), {}, is_continuous}})[0];
}

TEST(Continuous, FindsAKeyBetweenTwoFrames) {
    EXPECT_EQ(poke_clip(arm_in_stiff_sleeve(), elbow_twitch(20), 30, false).status, Status::pass);
    const CaseResult result = poke_clip(arm_in_stiff_sleeve(), elbow_twitch(20), 30, true);
    ASSERT_EQ(result.status, Status::fail);
    EXPECT_NEAR(result.findings[0].time_s, 0.41F, 1e-4F);
    EXPECT_EQ(result.findings[0].frame, 12);
    EXPECT_THAT(result.findings[0].message, ::testing::HasSubstr("between frames 12 and 13, but on no frame"));
    EXPECT_EQ(result.metrics.at("frames"), 31);
}

TEST(Continuous, PassesATwitchThatTheSleeveHasRoomFor) {
    const CaseResult result = poke_clip(arm_in_stiff_sleeve(), elbow_twitch(1.5F), 30, true);
    EXPECT_EQ(result.status, Status::pass);
    EXPECT_GT(result.metrics.at("looks_between_frames"), 0);
}

TEST(Continuous, FindsWhatALumpSweepsThroughBetweenTwoKeys) {
    // The forearm turns inside a stiff sleeve that has room for its lump everywhere but on one side.
    const Radius lump = with_lump(arm_radius_m, 0.012F, 0.45F);
    const Radius pinched = [](float, float angle_rad) {
        return 0.07F - 0.014F * std::pow(std::max(std::cos(angle_rad), 0.0F), 8.0F);
    };
    const Part arm = arm_part([&](float x_m, float angle_rad) { return lump(x_m, angle_rad); }, 71, 36);
    Character character = limb_character(
        {arm,
         tube_part("sleeve", {.radius = pinched, .from_m = 0.38F, .rings = 18, .sides = 36, .only_bone = "upper"})});
    Clip turn = elbow_bend(0);
    turn.tracks[0].rotation.times_s = {0, 1 / 30.0F};
    turn.tracks[0].rotation.values = {Quat(Eigen::AngleAxisf(radians(-50), Vec3::UnitX())),
                                      Quat(Eigen::AngleAxisf(radians(80), Vec3::UnitX()))};

    EXPECT_EQ(poke_clip(character, turn, fps_of_keys, false).status, Status::pass);
    const CaseResult result = poke_clip(character, turn, fps_of_keys, true);
    ASSERT_EQ(result.status, Status::fail);
    EXPECT_NEAR(result.metrics.at("max_depth_mm"), poke_clip(character, turn, 1000, false).metrics.at("max_depth_mm"),
                0.5);
}

TEST(Continuous, SpendsNothingWhereClothAndSkinRideOneBoneAndAtMostItsShareElsewhere) {
    const Character character = arm_in_stiff_sleeve();
    const Fitting fitting(character);
    Clip clip = elbow_bend(120);
    const std::vector<float> frames_s = frame_times(clip, 120);
    const Betweens bending = choose_betweens(fitting, clip, frames_s);
    EXPECT_EQ(bending.times_s.size(), frames_s.size() * 3 / 2);
    EXPECT_GT(bending.unseen_motion_m, 0.001F);
    clip.tracks[0].bone = find_bone(character.skeleton, "root");
    EXPECT_THAT(choose_betweens(fitting, clip, frames_s).times_s, ::testing::IsEmpty());
}

}  // namespace
}  // namespace fitgate::testing
