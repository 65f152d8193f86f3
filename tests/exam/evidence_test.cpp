#include "gates/character_gates.h"
#include "qa/exam/fault_evidence.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

/// The frames in the plot of a fault that is worst in frame 5 of 11.
std::vector<int> plotted_frames(int arm_rings) {
    const Exam exam(
        dress({limb_character({arm_part(constant_radius(arm_radius_m), arm_rings, 100),
                               tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"})})}),
        {{&poke_gate}});
    const std::vector<Playback> playlist{{elbow_bend(8), frame_times(elbow_bend(8), 30), {}}};
    const CaseResult result = exam.run(playlist)[0];
    Series series;
    gather_evidence(exam, playlist,
                    std::array{EvidenceRequest{&result, &result.findings.at(0), Showing::picture_and_motion}},
                    [&](std::size_t, const Evidence& evidence) { series = evidence.series; });
    EXPECT_NEAR(std::ranges::max(series.values), result.findings[0].figures.at("depth_mm"), 0.01);
    std::vector<int> frames(series.times_s.size());
    std::ranges::transform(series.times_s, frames.begin(), [](float time_s) { return std::lround(30 * time_s); });
    return frames;
}

TEST(Evidence, ADenseFigureIsShownInFewerFramesButAlwaysInItsWorst) {
    EXPECT_THAT(plotted_frames(50), ::testing::SizeIs(11));
    EXPECT_THAT(plotted_frames(320), ::testing::ElementsAre(0, 2, 4, 5, 6, 8, 10));
}

}  // namespace
}  // namespace fitgate::testing
