#include "qa/motion/two_bone_ik.h"

#include <random>

#include "qa/model/canonical_rig.h"
#include "qa/motion/sampling.h"
#include "qa/props/hands.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

TEST(TwoBoneIk, ReachesWhatIsInReachAndBendsOnlyTowardThePole) {
    const Skeleton& rig = canonical_skeleton();
    const Hand hand = find_hand(rig, HandSide::left).value_or(Hand{});
    const std::vector<Affine> rest = rest_world_transforms(rig);
    const Vec3 shoulder = rest.at(hand.arm.upper).translation();
    const float length_m = rig[hand.arm.lower].rest.translation.norm() + rig[hand.arm.end].rest.translation.norm();
    std::mt19937 random(3);
    const auto any = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 line = Vec3{any(), any(), any()}.normalized();
        const Vec3 pole{any(), any(), any()};
        const float span_m = 0.4F + 0.3F * any();
        Pose pose = rest_pose(rig);
        reach(rig, pose, hand.arm, hand.hinge, shoulder + span_m * line, pole);
        const std::vector<Affine> world = world_transforms(rig, pose);
        const Vec3 upper = world[hand.arm.lower].translation() - shoulder;
        const Vec3 lower = world[hand.arm.end].translation() - shoulder - upper;
        ASSERT_LT((upper + lower - std::min(span_m, length_m) * line).norm(), 1e-3);
        ASSERT_GT((upper - upper.dot(line) * line).dot(pole), -1e-4);
        ASSERT_NEAR(lower.dot((world[hand.arm.upper].linear() * hand.hinge).normalized()), 0, 1e-3);
    }
}

}  // namespace
}  // namespace fitgate::testing
