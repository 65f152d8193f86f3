#include "qa/analysis/reuse/kept_answers.h"

#include <random>

#include "gates/character_gates.h"
#include "qa/io/files.h"
#include "qa/io/glb_writer.h"
#include "qa/model/canonical_rig.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"
#include "tests/support/searches.h"

namespace fitgate::testing {
namespace {

/// The elbow at each of these angles, a frame apart.
Clip elbow_at(const std::vector<float>& angles_deg) {
    Track elbow{2};
    for (const float angle_deg : angles_deg) {
        elbow.rotation.times_s.push_back(static_cast<float>(elbow.rotation.values.size()) / 30);
        elbow.rotation.values.emplace_back(Eigen::AngleAxisf(radians(angle_deg), Vec3::UnitZ()));
    }
    return {"Bend", {elbow}, {}};
}

struct KeptShares {
    double of_all = 0;
    double of_outside = 0;
};

/// What the middle of three frames leaves unsearched.
KeptShares kept_in_the_middle(const Character& character, const std::vector<float>& angles_deg, bool fails_plainly) {
    const Fitting fitting(character);
    const Cover& cover = fitting.covers[0];
    const Clip clip = elbow_at(angles_deg);
    Frame frame(fitting);
    std::vector<std::vector<JointPose>> joints;
    std::vector<Look> looks;
    for (const int number : {0, 2, 1}) {
        frame.pose(sample_posture(character.skeleton, clip, static_cast<float>(number) / 30));
        joints.push_back(joint_poses(character.skeleton, rest_world_transforms(character.skeleton), frame.posture()));
        const PosedCover posed(frame, cover);
        CoverPatches found = search_quickly(frame, posed);
        looks.emplace_back(frame, posed, found, [&](const Patch&) { return fails_plainly; });
    }
    const PosedCover posed(frame, cover);
    std::optional<KeptShares> shares;
    search_between(frame, posed, {looks[0], looks[1], 0.5F, {fitting, cover}, {joints[0], joints[2], joints[1]}},
                   [&](const Skipped& skipped) {
                       const auto count =
                           static_cast<double>(std::ranges::count_if(skipped.is_skipped, std::identity()));
                       if (!shares)
                           shares = {count / std::ssize(cover.sentinels),
                                     std::ssize(skipped.outside) / std::max<double>(std::ssize(looks[2].outside), 1)};
                       return posed.outside_cells(Search::quick, skipped);
                   });
    return shares.value();
}

Character in_a_stiff_sleeve(float radius_m) {
    return limb_character(
        {arm_part(), tube_part("sleeve", {.radius = constant_radius(radius_m), .only_bone = "upper"})});
}

TEST(KeptAnswers, AClearTriangleIsKeptOnTheWayBetweenTwoPosesAndNotOffIt) {
    const Character character = in_a_stiff_sleeve(0.07F);
    EXPECT_EQ(kept_in_the_middle(character, {0, 1, 2}, false).of_all, 1);
    // The upper arm and its cloth ride one bone.
    EXPECT_NEAR(kept_in_the_middle(character, {0, 4, 2}, false).of_all, 0.45, 0.15);
}

TEST(KeptAnswers, TheMiddleOfAPlainFailureIsKeptUnlessTheFrameMayBeItsWorst) {
    const Character character = in_a_stiff_sleeve(0.04F);
    EXPECT_GT(kept_in_the_middle(character, {0, 0.5F, 1}, true).of_outside, 0.5);
    EXPECT_EQ(kept_in_the_middle(character, {0, 0.5F, 1}, false).of_outside, 0);
    EXPECT_GT(kept_in_the_middle(character, {2, 2, 2}, true).of_outside, 0.5);
    EXPECT_EQ(kept_in_the_middle(character, {2, 3, 2}, true).of_outside, 0);
}

TEST(KeptAnswers, WhatAnotherGarmentHidesKeepsItsOutlinesWhereNothingMoves) {
    Character character = in_a_stiff_sleeve(0.04F);
    character.parts.push_back(tube_part("coat", {constant_radius(0.06F), -0.05F, 0.75F}));
    EXPECT_EQ(kept_in_the_middle(character, {2, 2, 2}, false).of_outside, 1);
    EXPECT_NEAR(kept_in_the_middle(character, {0, 1, 2}, false).of_outside, 0.45, 0.15);
}

TEST(KeptAnswers, APopInAnyOneFrameIsFound) {
    for (std::size_t frame = 0; frame < 12; ++frame) {
        std::vector<float> angles_deg(12, 0);
        angles_deg[frame] = 6;
        const CaseResult result = run_gate("poke", in_a_stiff_sleeve(0.06F), elbow_at(angles_deg))[1];
        ASSERT_EQ(result.status, Status::fail) << frame;
        EXPECT_EQ(result.findings[0].first_frame, frame);
        EXPECT_EQ(result.findings[0].last_frame, frame);
    }
}

TEST(KeptAnswers, AMorphThatSwellsForOneFrameIsFound) {
    Part arm = arm_part();
    MorphTarget& swell = arm.mesh.morphs.emplace_back(MorphTarget{"swell"});
    swell.offsets = arm_part(with_lump(arm_radius_m, 0.02F)).mesh.positions;
    for (std::size_t i = 0; i < swell.offsets.size(); ++i) swell.offsets[i] -= arm.mesh.positions[i];
    Clip clip = elbow_at(std::vector<float>(9, 0));
    clip.morph_tracks = {{"swell", {Interpolation::linear, {2 / 30.0F, 3 / 30.0F, 4 / 30.0F}, {0, 1, 0}}}};
    const CaseResult result = run_gate("poke", limb_character({arm, sleeve_part()}), clip)[1];
    ASSERT_EQ(result.status, Status::fail);
    EXPECT_EQ(result.findings[0].frame, 3);
}

TEST(KeptAnswers, AreTurnedOffByAFlagThatTheReportsRepeat) {
    const ScratchFolder folder;
    const std::string file = folder.write("arm.glb", encode_glb(in_a_stiff_sleeve(0.04F)));
    EXPECT_EQ(run_fitgate({"check", file, "--every-frame", "--no-images", "--out", folder / "out"}).exit_code, 1);
    EXPECT_THAT(read_file(folder / "out/report.md"), ::testing::HasSubstr("--every-frame"));
    const std::array clips{builtin_clip_file("walk")};
    const Character body{.skeleton = canonical_skeleton()};
    std::vector<std::string> notes;
    EXPECT_TRUE(make_playlist(body, clips, {.is_in_full = true}, notes)[1].is_in_full);
    EXPECT_FALSE(make_playlist(body, clips, {}, notes)[1].is_in_full);
}

TEST(KeptAnswers, ChangeNoFindingOfSeededSleevesAndSwings) {
    std::mt19937 random(3);
    std::uniform_real_distribution<float> unit(0, 1);
    std::size_t count = 0;
    for (int trial = 0; trial < 12; ++trial) {
        const Tube sleeve{
            .radius = with_lump(0.05F + 0.012F * unit(random), -0.015F * unit(random), 0.3F * unit(random) + 0.1F),
            .rings = 12 + 3 * trial,
            .sides = 12 + trial,
            .only_bone = trial % 3 == 0 ? "upper" : ""};
        const float widest_deg = trial % 3 == 0 ? 8 : 140 * unit(random);
        const float rate = 0.05F + 0.3F * unit(random);
        std::vector<float> angles_deg(30);
        for (std::size_t i = 0; i < angles_deg.size(); ++i) angles_deg[i] = widest_deg * (1 - std::cos(rate * i)) / 2;
        const Clip clip = elbow_at(angles_deg);
        const Exam exam(dress({limb_character({arm_part(), tube_part("sleeve", sleeve)})}),
                        {{&poke_gate, &chromakey_gate}});
        count += expect_kept_answers_to_change_nothing(exam, {{clip, frame_times(clip, 30), {}}});
    }
    EXPECT_GT(count, 10U);
}

}  // namespace
}  // namespace fitgate::testing
