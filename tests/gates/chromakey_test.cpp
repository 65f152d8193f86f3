#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

CaseResult key_lump(float height_m, ExamPlan plan = {}) {
    return run_gate("chromakey", limb_character({arm_part(with_lump(arm_radius_m, height_m), 141, 48), sleeve_part()}),
                    {}, std::move(plan))[0];
}

TEST(ChromakeyGate, CountsThePixelsOfALump) {
    const CaseResult result = key_lump(0.016F);
    ASSERT_THAT(codes_of(result), ::testing::ElementsAre("chromakey.clip-through"));
    // An ellipse of 16.8 by 20 mm, in pixels of 1.855 mm.
    EXPECT_NEAR(result.metrics.at("largest_component_pixels"), pi * 16.8 * 20 / (1.855 * 1.855), 30);
    EXPECT_EQ(result.findings[0].outer + "/" + result.findings[0].bone, "sleeve/upper");
}

TEST(ChromakeyGate, PassesALumpOfFewerThan150Pixels) {
    const CaseResult result = key_lump(0.0115F);
    EXPECT_EQ(result.status, Status::pass);
    EXPECT_GT(result.metrics.at("clip_through_pixels"), 30);
    EXPECT_EQ(key_lump(0).metrics.at("clip_through_pixels"), 0);
}

TEST(ChromakeyGate, ScalesItsLimitWithThePixel) {
    ExamPlan coarse;
    coarse.limits.settings = {registry().gates.parse_limit("chromakey.size_px=512", "test")};
    const CaseResult result = key_lump(0.016F, coarse);
    EXPECT_LT(result.metrics.at("largest_component_pixels"), 150);
    EXPECT_EQ(result.status, Status::fail);
}

TEST(ChromakeyGate, SeesFromBehindAsFromTheFront) {
    const Radius front = with_lump(arm_radius_m, 0.016F);
    const Part arm = arm_part([&](float x_m, float angle_rad) { return front(x_m, angle_rad + pi); }, 141, 48);
    const CaseResult behind = run_gate("chromakey", limb_character({arm, sleeve_part()}))[0];
    EXPECT_NEAR(behind.metrics.at("largest_component_pixels"), key_lump(0.016F).metrics.at("largest_component_pixels"),
                6);
    EXPECT_NEAR(behind.findings.at(0).position_m.z(), -0.066F, 0.002F);
}

TEST(ChromakeyGate, DoesNotClaimSkinThatAWideHemOnlyOverhangs) {
    // The bell stands 80 mm off the arm.
    const auto claimed_mm = [](float bell_to_m) {
        const CaseResult result =
            run_gate("chromakey",
                     limb_character({arm_part(), tube_part("bell", {constant_radius(0.13F), 0.05F, bell_to_m})}))[0];
        return result.status == Status::skipped
                   ? 0
                   : result.metrics.at("claimed_area_mm2") / (2 * pi * arm_radius_m * mm_per_m);
    };
    EXPECT_NEAR(claimed_mm(0.2F), 0, 1);
    EXPECT_NEAR(claimed_mm(0.55F), 500 - 2 * 80, 25);
}

TEST(ChromakeyGate, CountsSkinFarFromItsClothAsExposed) {
    const Part stiff = tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"});
    const auto cases = run_gate("chromakey", limb_character({arm_part(), stiff}), elbow_bend(90));
    EXPECT_LT(cases[0].metrics.at("exposed_skin_pixels"), 20);
    EXPECT_GT(cases[1].metrics.at("exposed_skin_pixels"), 3000);
}

}  // namespace
}  // namespace fitgate::testing
