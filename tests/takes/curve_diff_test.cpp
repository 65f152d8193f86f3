#include "qa/takes/gates/curve_diff.h"

#include "qa/model/canonical_rig.h"
#include "tests/support/harness.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

CaseResult diff_from_walk(const std::function<void(BakedClip&)>& change,
                          const Skeleton& skeleton = canonical_skeleton()) {
    BakedClip walk = canonical_walk(10);
    const Clip known = to_keyed_clip(canonical_skeleton(), walk);
    change(walk);
    return measure_curve_diff(canonical_skeleton(), known, skeleton, to_keyed_clip(skeleton, walk), {});
}

TEST(CurveDiffGate, NamesTheBoneTheFrameAndTheErrorInMillimetres) {
    const CaseResult result = diff_from_walk([](BakedClip& clip) { turn_bone(clip, "ball_l", 1, 4, 4); });
    ASSERT_THAT(codes_in(result), ElementsAre("curve-diff.rotation"));
    EXPECT_EQ(result.findings[0].bone, "ball_l");
    EXPECT_EQ(result.findings[0].frame, 4);
    const float toe_mm = mm_per_m * canonical_skeleton()[canonical_bone("ball_leaf_l")].rest.translation.norm();
    EXPECT_NEAR(result.findings[0].figures.at("world_error_mm"), toe_mm * radians(1), 0.02);
}

TEST(CurveDiffGate, DrawsTheLineAtOneTenThousandth) {
    const auto turned = [](float angle_deg) {
        return codes_in(diff_from_walk([&](BakedClip& clip) { turn_bone(clip, "spine_02", angle_deg, 2, 2); }));
    };
    const auto moved = [](float distance_m) {
        return codes_in(diff_from_walk([&](BakedClip& clip) { clip.poses[2][1].translation.x() += distance_m; }));
    };
    EXPECT_THAT(turned(degrees(1.8e-4F)), IsEmpty());
    EXPECT_THAT(turned(degrees(2.2e-4F)), ElementsAre("curve-diff.rotation"));
    EXPECT_THAT(codes_in(diff_from_walk([](BakedClip& clip) { clip.poses[3][6].scale.x() += 5e-5F; })), IsEmpty());
    EXPECT_THAT(moved(0.9e-4F), IsEmpty());
    EXPECT_THAT(moved(1.1e-4F), ElementsAre("curve-diff.translation"));
}

TEST(CurveDiffGate, TakesANegatedQuaternionForTheSameRotation) {
    const Clip known = to_keyed_clip(canonical_skeleton(), canonical_walk(10));
    Clip negated = known;
    for (Track& track : negated.tracks) {
        for (std::size_t key = 0; key < track.rotation.values.size(); key += 2)
            track.rotation.values[key].coeffs() *= -1;
    }
    const CaseResult result = measure_curve_diff(canonical_skeleton(), known, canonical_skeleton(), negated, {});
    EXPECT_THAT(codes_in(result), IsEmpty());
    EXPECT_EQ(result.metrics.at("bones"), 65);
}

TEST(CurveDiffGate, FailsAnotherFrameCountRateScaleOrRig) {
    EXPECT_THAT(codes_in(diff_from_walk([](BakedClip& clip) { clip.poses.pop_back(); })),
                ElementsAre("curve-diff.frame-count"));
    EXPECT_THAT(codes_in(diff_from_walk([](BakedClip& clip) { clip.step_s = 1.0F / 24; })),
                ElementsAre("curve-diff.length"));
    EXPECT_THAT(codes_in(diff_from_walk([](BakedClip& clip) { clip.poses[3][6].scale.x() = 1.01F; })),
                ElementsAre("curve-diff.scale"));
    Skeleton renamed = canonical_skeleton();
    renamed.bones.back().name = "toe_tip";
    EXPECT_THAT(codes_in(diff_from_walk([](BakedClip&) {}, renamed)),
                ElementsAre("curve-diff.bone-missing", "curve-diff.bone-missing"));
}

TEST(CurveDiffGate, TakesNoShorterChannelForAShorterClip) {
    const Clip known = to_keyed_clip(canonical_skeleton(), canonical_walk(10));
    Clip rekeyed = known;
    Track& track = rekeyed.tracks.back();
    const Vec3 scale = canonical_skeleton()[track.bone].rest.scale;
    track.scale = {Interpolation::linear, {0, 9.0F / 30}, {scale, scale}};
    EXPECT_THAT(codes_in(measure_curve_diff(canonical_skeleton(), known, canonical_skeleton(), rekeyed, {})),
                IsEmpty());
}

TEST(CurveDiffGate, DrawsTheLineOfLengthAtAMillisecond) {
    const auto longer_by = [](float time_s) {
        return codes_in(diff_from_walk([=](BakedClip& clip) { clip.step_s += time_s / 10; }));
    };
    EXPECT_THAT(longer_by(0.9e-3F), IsEmpty());
    EXPECT_THAT(longer_by(1.1e-3F), ElementsAre("curve-diff.length"));
}

TEST(CurveDiffGate, DoesNotMissANodeThatIsNoJoint) {
    const auto with_node = [](bool is_joint) {
        Skeleton rig = canonical_skeleton();
        rig.bones.push_back({"Camera", no_bone, {}, is_joint});
        const auto add_node = [](BakedClip& clip) {
            for (Pose& pose : clip.poses) pose.emplace_back();
        };
        return codes_in(diff_from_walk(add_node, rig));
    };
    EXPECT_THAT(with_node(true), ElementsAre("curve-diff.bone-missing"));
    EXPECT_THAT(with_node(false), IsEmpty());
}

}  // namespace
}  // namespace fitgate::testing
