#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;

Part skin_tube(const std::string& name, Tube tube) {
    tube.radius = constant_radius(arm_radius_m);
    Part part = tube_part(name, tube);
    part.role = Role::skin;
    return part;
}

Part with_layer(Part part) {
    part.declared.layer = 1;
    return part;
}

TEST(SeamGate, FindsARimOneCanSeeInto) {
    const Part open = skin_tube("body", {});
    const CaseResult result = run_gate("seam", limb_character({open}))[0];
    ASSERT_THAT(codes_of(result), ::testing::Contains("seam.open-rim"));
    // The missing arm, as one camera sees it: 100 mm wide, and followed for 30 mm.
    EXPECT_NEAR(result.findings[0].figures.at("area_mm2"), 100 * 30, 500);

    const Part bag = tube_part("bag", {.radius = constant_radius(0.06F), .from_m = 0, .to_m = 0.6F, .is_capped = true});
    EXPECT_EQ(run_gate("seam", limb_character({open, bag}))[0].status, Status::pass);
}

TEST(SeamGate, TakesNoSplitForARim) {
    Part arm = arm_part(constant_radius(arm_radius_m), 15);
    Mesh split = arm.mesh;
    for (Triangle& face : split.triangles) {
        for (std::uint32_t& vertex : face) {
            split.positions.push_back(arm.mesh.positions[vertex]);
            append_influences(split, arm.mesh.influences_of(vertex));
            vertex = static_cast<std::uint32_t>(split.positions.size() - 1);
        }
    }
    arm.mesh = split;
    EXPECT_EQ(run_gate("seam", limb_character({arm}))[0].metrics.at("rims"), 0);
}

TEST(SeamGate, FindsAnIslandAttachedToNothing) {
    const auto with_button = [](float lift_m) {
        Part button = with_layer(tube_part("button", {constant_radius(0.01F), 0.1F, 0.12F, 2, 6, true}));
        for (Vec3& position : button.mesh.positions) position.z() += lift_m;
        return run_gate("seam", limb_character({arm_part(), sleeve_part(), button}))[0];
    };
    ASSERT_THAT(codes_of(with_button(0.12F)), ElementsAre("seam.island"));
    EXPECT_EQ(with_button(0.12F).findings[0].inner, "button");
    EXPECT_EQ(with_button(0.075F).status, Status::pass);
}

TEST(SeamGate, FindsAHandLostInASleeveButNotInAGlove) {
    const auto covered_to = [](float to_m, bool is_closed) {
        const Part garment =
            tube_part("sleeve", {.radius = constant_radius(0.06F), .to_m = to_m, .is_capped = is_closed});
        return run_gate("seam", limb_character({arm_part(), with_layer(garment)}))[0];
    };
    ASSERT_THAT(codes_of(covered_to(0.8F, false)), ElementsAre("seam.swallowed-limb"));
    EXPECT_EQ(covered_to(0.8F, false).findings[0].bone, "hand");
    EXPECT_EQ(covered_to(0.8F, true).status, Status::pass);
    EXPECT_EQ(covered_to(0.6F, false).status, Status::pass);
}

TEST(SeamGate, FindsAJoinThatOpensInMotion) {
    const auto joined = [](const std::string& forearm_bone) {
        const Part upper = tube_part("upper_sleeve", {constant_radius(0.06F), 0.05F, 0.3F, 26});
        const Part lower = tube_part(
            "lower_sleeve", {.radius = constant_radius(0.06F), .from_m = 0.3F, .rings = 26, .only_bone = forearm_bone});
        return run_gate("seam", limb_character({arm_part(), upper, lower}), elbow_bend(40));
    };
    const auto cases = joined("lower");
    EXPECT_EQ(cases[0].status, Status::pass);
    ASSERT_THAT(codes_of(cases[1]), ::testing::Contains("seam.gap"));
    // The two rims turn by the whole angle and by half its chord.
    EXPECT_NEAR(cases[1].metrics.at("max_gap_mm"), 60 * std::sin(radians(20)), 0.5);
    EXPECT_EQ(joined("")[1].status, Status::pass);
}

}  // namespace
}  // namespace fitgate::testing
