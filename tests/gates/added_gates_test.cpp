
#include <sstream>

#include "gates/added_gate.h"
#include "qa/cli/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

constexpr std::array<CodeInfo, 1> lift_codes{{{"lift.too-high", "The cuff rises."}}};
constexpr std::array<LimitInfo, 1> lift_limits{{{"rise_mm", 50, 0, 1000, "How far it may."}}};

CustomGate lift_gate() {
    const auto measure = [](const CharacterInPose& posed) {
        const PartInPose& sleeve = posed.parts.at(1);
        const auto last = static_cast<std::uint32_t>(sleeve.triangles.size() - 1);
        const std::uint32_t vertex = sleeve.triangles[last][0];
        const double rise_mm = (sleeve.points_m[vertex] - sleeve.rest_points_m[vertex]).y() * mm_per_m;
        return std::vector<CustomFault>(rise_mm > posed.limit("rise_mm", sleeve.part) ? 1 : 0,
                                        {"lift.too-high", Severity::fail, 1, {last}, rise_mm});
    };
    return {{"lift", 1, "Watches the cuff.", lift_codes, lift_limits}, "rise_mm", measure, [](Finding& finding) {
                finding.message = finding.inner + " rises";
            }};
}

TEST(AddedGates, RunThroughAClipWithTheirLimits) {
    const CustomGate custom = lift_gate();
    const FrameGate lift = to_frame_gate(custom, registry().gates);
    const Character arm = limb_character({arm_part(), sleeve_part()});
    const std::vector<CaseResult> cases = run_gate("lift", arm, elbow_bend(45), {{&lift}});
    EXPECT_EQ(cases.at(0).status, Status::pass);
    EXPECT_THAT(cases.at(1).findings.at(0).message, ::testing::StartsWith("sleeve rises at lower, frames "));
    EXPECT_EQ(cases.at(1).findings.at(0).frame, 5);
    EXPECT_EQ(run_gate("lift", arm, elbow_bend(45), {{&lift}, {{{"lift", "rise_mm", 400}}}}).at(1).status,
              Status::pass);

    std::ostringstream out;
    EXPECT_EQ(run_command_line({"explain", "lift.too-high"}, {out, out}, {&custom, 1}), exit_passed);
    EXPECT_THAT(out.str(), ::testing::HasSubstr("The cuff rises."));
    EXPECT_EQ(run_fitgate({"explain", "lift.too-high"}).exit_code, exit_rejected);
}

TEST(AddedGates, AreRefusedIfTheirNameIsTakenOrAFaultIsOnNoTriangle) {
    CustomGate custom = lift_gate();
    custom.measure = [](const CharacterInPose&) {
        return std::vector<CustomFault>{{"lift.too-high", Severity::fail, 1, {999999}}};
    };
    const FrameGate lift = to_frame_gate(custom, registry().gates);
    EXPECT_THROW(run_gate("lift", limb_character({arm_part(), sleeve_part()}), {}, {{&lift}}), std::invalid_argument);
    EXPECT_THROW(to_frame_gate(custom, {{&lift}}), std::invalid_argument);
}

}  // namespace
}  // namespace fitgate::testing
