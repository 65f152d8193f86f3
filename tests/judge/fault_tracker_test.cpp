#include "qa/judge/fault_tracker.h"

#include <gmock/gmock.h>

#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;

Fault seen_on(std::vector<std::uint32_t> triangles, BoneIndex bone, double depth_mm,
              Severity severity = Severity::fail) {
    return {"test.fault", severity, 0, 1, bone, Vec3::Zero(), {{"depth_mm", depth_mm}}, std::move(triangles)};
}

/// Each finding as "severity bone first-last worst-frame depth places".
std::vector<std::string> track(const std::vector<std::vector<Fault>>& frames) {
    const Character character = limb_character({arm_part(), sleeve_part()});
    const Fitting fitting(character);
    const FrameGate gate{.describe = [](Finding&, const std::string&) {}};
    FaultTracker tracker(fitting, gate);
    for (int frame = 0; frame < std::ssize(frames); ++frame) tracker.add(frame, 0, {frames[frame]});
    CaseResult result{.clip = "walk"};
    tracker.finish(result);
    std::vector<std::string> lines;
    for (const Finding& f : result.findings)
        lines.push_back(fmt::format("{} {} {}-{} @{} {}mm x{}", to_string(f.severity), f.bone, f.first_frame,
                                    f.last_frame, f.frame, f.figures.at("depth_mm"), f.figures.at("places")));
    return lines;
}

TEST(FaultTracker, FollowsAFaultAcrossBonesOnlyByASharedTriangle) {
    EXPECT_THAT(track({{seen_on({1, 2}, 1, 3)}, {}, {seen_on({2, 3}, 2, 5)}}), ElementsAre("fail lower 0-2 @2 5mm x1"));
    EXPECT_THAT(track({{seen_on({1, 2}, 1, 3)}, {}, {seen_on({3, 4}, 2, 5)}}),
                ElementsAre("fail lower 2-2 @2 5mm x1", "fail upper 0-0 @0 3mm x1"));
}

TEST(FaultTracker, JoinsFaultsThatALaterOneBridgesInEitherOrder) {
    for (const std::vector<std::uint32_t>& bridge : {std::vector{1U, 5U, 9U}, std::vector{9U, 5U, 1U}}) {
        EXPECT_THAT(track({{seen_on({1}, 1, 2)},
                           {seen_on({5}, 2, 4), seen_on({9, 10}, 3, 7)},
                           {seen_on(bridge, 1, 3)},
                           {seen_on({10}, 1, 1)}}),
                    ElementsAre("fail hand 0-3 @1 7mm x1"));
    }
}

TEST(FaultTracker, CountsSeparatePlacesOnOneBone) {
    EXPECT_THAT(track({{seen_on({1}, 1, 2)}, {seen_on({7}, 1, 4)}}), ElementsAre("fail upper 0-1 @1 4mm x2"));
}

TEST(FaultTracker, TakesAWarningForPartOfAFailureThatItTouches) {
    const auto beside_failure = [](std::uint32_t triangle) {
        return track({{seen_on({triangle}, 2, 0.5, Severity::warn)}, {seen_on({1, 2}, 1, 4)}});
    };
    EXPECT_THAT(beside_failure(2), ElementsAre("fail upper 1-1 @1 4mm x1"));
    EXPECT_THAT(beside_failure(3), ElementsAre("fail upper 1-1 @1 4mm x1", "warn lower 0-0 @0 0.5mm x1"));
}

TEST(FaultTracker, KeepsTheFirstOfFramesThatDifferByNoise) {
    EXPECT_THAT(track({{seen_on({1}, 1, 4)}, {seen_on({1}, 1, 4.001)}}), ElementsAre("fail upper 0-1 @0 4mm x1"));
}

}  // namespace
}  // namespace fitgate::testing
