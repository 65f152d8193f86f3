#include "qa/takes/gates/motion.h"

#include "qa/model/canonical_rig.h"
#include "tests/support/harness.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using WalkChange = std::function<void(BakedClip&)>;

CaseResult motion_of(const RetargetedTake& take) {
    return measure_motion(take.source, canonical_skeleton(), take.result, {});
}

/// The fault is in the take itself.
CaseResult motion_with_source(const WalkChange& change) {
    BakedClip walk = canonical_walk();
    change(walk);
    return motion_of(retarget_foreign(foreign_take(walk), shipped_family("mixamo")));
}

/// The fault is the retargeter's.
CaseResult motion_with_result(const WalkChange& change) {
    static const RetargetedTake sound = retarget_foreign(foreign_take(canonical_walk()), shipped_family("mixamo"));
    RetargetedTake take = sound;
    change(take.result);
    return motion_of(take);
}

CaseResult motion_with_map(const std::function<void(RigFamily&)>& change) {
    RigFamily family = shipped_family("mixamo");
    change(family);
    return motion_of(retarget_foreign(foreign_take(canonical_walk(8)), family));
}

WalkChange whole_body_turned(const Vec3& axis, float angle_deg) {
    return [=](BakedClip& clip) {
        for (Pose& pose : clip.poses) pose[0].rotation = Eigen::AngleAxisf(radians(angle_deg), axis) * pose[0].rotation;
    };
}

void swap_map_targets(RigFamily& family, const std::string& first, const std::string& second) {
    for (auto& [from, to] : family.bone_map) to = to == first ? second : to == second ? first : to;
}

TEST(MotionGate, PassesASoundRetarget) {
    const CaseResult result = motion_with_result([](BakedClip&) {});
    EXPECT_THAT(codes_in(result), IsEmpty());
    EXPECT_EQ(result.metrics.at("frames"), 31);
}

TEST(MotionGate, FailsALimbThatPointsAwayFromTheSource) {
    const auto bent = [](float angle_deg) {
        return motion_with_result([=](BakedClip& clip) { turn_bone(clip, "lowerarm_r", angle_deg, 5, 25); });
    };
    ASSERT_THAT(codes_in(bent(3)), ElementsAre("motion.limb-direction"));
    EXPECT_EQ(bent(3).findings[0].bone, "lowerarm_r");
    EXPECT_THAT(codes_in(bent(1)), IsEmpty());
}

TEST(MotionGate, FailsABodyThatIsUpsideDownAndWarnsOfOneThatLies) {
    EXPECT_THAT(codes_in(motion_with_source(whole_body_turned(Vec3::UnitZ(), 180)), Severity::fail),
                ElementsAre("motion.upside-down"));
    const CaseResult lying = motion_with_source(whole_body_turned(Vec3::UnitX(), 90));
    EXPECT_THAT(codes_in(lying), Contains("motion.never-upright"));
    EXPECT_THAT(codes_in(lying, Severity::fail), IsEmpty());
    EXPECT_THAT(codes_in(motion_with_source(whole_body_turned(Vec3::UnitX(), 40))),
                ::testing::Not(Contains("motion.never-upright")));
}

TEST(MotionGate, FailsAResultThatFacesAwayButNotATakeThatDoes) {
    EXPECT_THAT(codes_in(motion_with_result(whole_body_turned(Vec3::UnitY(), 180))), Contains("motion.facing"));
    EXPECT_THAT(codes_in(motion_with_result(whole_body_turned(Vec3::UnitY(), 20))),
                ::testing::Not(Contains("motion.facing")));
    EXPECT_THAT(codes_in(motion_with_source(whole_body_turned(Vec3::UnitY(), 180))), IsEmpty());
}

TEST(MotionGate, FailsAMapWithOnePairOfSidesSwapped) {
    const CaseResult result = motion_with_map([](RigFamily& family) { swap_map_targets(family, "hand_l", "hand_r"); });
    ASSERT_THAT(codes_in(result), Contains("motion.sides-swapped"));
    EXPECT_EQ(result.findings[0].bone, "hand_l");
}

TEST(MotionGate, FailsAMapThatIsMirroredThroughout) {
    const auto mirror = [](RigFamily& family) {
        family.char_frame[2] = "RightArm";
        for (auto& [from, to] : family.bone_map) {
            if (to.ends_with("_l") || to.ends_with("_r")) to.back() = to.back() == 'l' ? 'r' : 'l';
        }
    };
    EXPECT_THAT(codes_in(motion_with_map(mirror)), Contains("motion.sides-swapped"));
}

TEST(MotionGate, FailsAMapWhoseChainRunsBackwards) {
    EXPECT_THAT(codes_in(motion_with_map([](RigFamily& family) { swap_map_targets(family, "spine_01", "spine_02"); })),
                Contains("motion.bones-out-of-order"));
}

TEST(MotionGate, PassesSwappedLinesIfTheRigHasItsNamesSwappedToo) {
    const auto swapped = [](const char* first, const char* second, const char* first_target,
                            const char* second_target) {
        ForeignTake take = foreign_take(canonical_walk(8));
        Skeleton& rig = take.character.skeleton;
        std::swap(rig.bones.at(find_bone(rig, first)).name, rig.bones.at(find_bone(rig, second)).name);
        RigFamily family = shipped_family("mixamo");
        swap_map_targets(family, first_target, second_target);
        return codes_in(motion_of(retarget_foreign(take, family)));
    };
    EXPECT_THAT(swapped("LeftHand", "RightHand", "hand_l", "hand_r"), IsEmpty());
    EXPECT_THAT(swapped("Spine", "Spine1", "spine_01", "spine_02"), IsEmpty());
}

TEST(MotionGate, WarnsOfSlideThatTheSourceLacks) {
    const auto skate = [](BakedClip& clip) {
        for (int frame = 0; frame < clip.frames(); ++frame) clip.poses[frame][0].translation.z() += 0.03F * frame;
    };
    EXPECT_THAT(codes_in(motion_with_result(skate)), ElementsAre("motion.foot-slide"));
    EXPECT_THAT(codes_in(motion_with_source(skate)), IsEmpty());
}

TEST(MotionGate, WarnsOfAFootInTheFloor) {
    float lowest_m = 1;
    for (const auto& points : joint_paths(canonical_skeleton(), canonical_walk())) {
        lowest_m = std::min({lowest_m, points[canonical_bone("ball_l")].y(), points[canonical_bone("ball_r")].y()});
    }
    const auto sunk = [=](float depth_m) {
        return codes_in(motion_with_source([=](BakedClip& clip) {
            for (Pose& pose : clip.poses) pose[0].translation.y() -= lowest_m + depth_m;
        }));
    };
    EXPECT_THAT(sunk(0.035F), ElementsAre("motion.floor-penetration"));
    EXPECT_THAT(sunk(0.025F), IsEmpty());
}

TEST(MotionGate, FailsAOneFramePopButNotASnapToANewPose) {
    for (const int frame : {0, 12, 30}) {
        const CaseResult result =
            motion_with_source([=](BakedClip& clip) { turn_bone(clip, "Head", 60, frame, frame); });
        ASSERT_THAT(codes_in(result, Severity::fail), ElementsAre("motion.pop")) << frame;
        EXPECT_EQ(result.findings[0].frame, frame);
        EXPECT_EQ(result.findings[0].bone, "Head");
    }
    EXPECT_THAT(codes_in(motion_with_source([](BakedClip& clip) { turn_bone(clip, "Head", 60, 12, 30); })), IsEmpty());
}

}  // namespace
}  // namespace fitgate::testing
