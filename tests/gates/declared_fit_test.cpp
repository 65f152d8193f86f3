// The gates that judge what a garment declares: fit, layer, pose and cull.

#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

Part on_rung(Part part, int layer, float stand_off_m) {
    part.declared.layer = layer;
    part.declared.stand_off_m = stand_off_m;
    return part;
}

/// An arm whose stretch from 0.1 to 0.2 m is culled, under a sleeve that starts at `sleeve_from_m`.
Character culled_arm(float sleeve_from_m, const Radius& radius = constant_radius(arm_radius_m)) {
    Part drawn = arm_part(radius);
    Part culled = drawn;
    std::array<std::vector<std::uint32_t>, 2> faces;
    for (std::uint32_t face = 0; face < drawn.mesh.triangles.size(); ++face) {
        const float x_m = centre_of(corners_of(drawn.mesh.positions, drawn.mesh.triangles[face])).x();
        faces[x_m > 0.1F && x_m < 0.2F ? 1 : 0].push_back(face);
    }
    culled.mesh = select_triangles(drawn.mesh, faces[1]);
    drawn.mesh = select_triangles(drawn.mesh, faces[0]);
    culled.name = "biceps";
    culled.declared.culled = true;
    Part sleeve = on_rung(tube_part("sleeve", {constant_radius(0.056F), sleeve_from_m}), 1, 0.006F);
    sleeve.declared.covers = {"biceps"};
    return limb_character({drawn, sleeve, culled});
}

TEST(FitGate, FailsAGarmentThatStandsARungTooFarOff) {
    const CaseResult loose = run_gate("fit", limb_character({arm_part(), on_rung(sleeve_part(0.073F), 1, 0.013F)}))[0];
    ASSERT_THAT(codes_of(loose), ElementsAre("fit.too-loose"));
    EXPECT_NEAR(loose.findings[0].figures.at("gap_mm"), 23, 0.5);
    EXPECT_EQ(run_gate("fit", limb_character({arm_part(), on_rung(sleeve_part(0.064F), 1, 0.013F)}))[0].status,
              Status::pass);
}

TEST(FitGate, LetsAGarmentFlare) {
    const Part bell = tube_part("sleeve", {[](float x_m, float) { return 0.06F + std::max(x_m - 0.25F, 0.0F) / 3; }});
    EXPECT_EQ(run_gate("fit", limb_character({arm_part(), on_rung(bell, 1, 0.01F)}))[0].status, Status::pass);
}

TEST(FitGate, FailsClothBehindCulledSkin) {
    const CaseResult result = run_gate("fit", culled_arm(0.03F, with_lump(arm_radius_m, 0.012F)))[0];
    ASSERT_THAT(codes_of(result), ElementsAre("fit.cloth-behind"));
    EXPECT_EQ(result.findings[0].inner, "biceps");
    EXPECT_EQ(run_gate("fit", culled_arm(0.03F, with_lump(arm_radius_m, 0.004F)))[0].status, Status::pass);
}

TEST(FitGate, OnlyWarnsOfAGarmentThatDeclaresNothing) {
    const CaseResult result =
        run_gate("fit", limb_character({arm_part(with_lump(arm_radius_m, 0.016F)), sleeve_part()}))[0];
    EXPECT_EQ(result.status, Status::warn);
}

TEST(FitGate, FailsAGarmentThatStopsShortOfWhatItClaims) {
    const CaseResult result = run_gate("fit", culled_arm(0.12F))[0];
    ASSERT_THAT(codes_of(result), ElementsAre("fit.cloth-missing"));
    EXPECT_NEAR(result.findings[0].figures.at("area_mm2"), 2 * pi * 50 * 20, 100);
    EXPECT_EQ(run_gate("fit", culled_arm(0.1F))[0].status, Status::pass);
}

TEST(LayerGate, FollowsTheDeclaredOrderNotWhatIsOutside) {
    const Part wide = tube_part("wide", {constant_radius(0.07F)});
    const CaseResult wrong =
        run_gate("layer", limb_character({arm_part(), on_rung(wide, 1, 0.02F), on_rung(sleeve_part(), 2, 0.01F)}))[0];
    ASSERT_THAT(codes_of(wrong), ElementsAre("layer.out-of-order"));
    EXPECT_EQ(wrong.findings[0].inner + "/" + wrong.findings[0].outer, "wide/sleeve");
    EXPECT_EQ(
        run_gate("layer", limb_character({arm_part(), on_rung(wide, 3, 0.02F), on_rung(sleeve_part(), 2, 0.01F)}))[0]
            .status,
        Status::pass);
}

TEST(LayerGate, WarnsWhereTheOrderIsGuessedAndSkipsASingleGarment) {
    const Part under = tube_part("under", {with_lump(0.056F, 0.018F)});
    EXPECT_EQ(run_gate("layer", limb_character({arm_part(), under, sleeve_part(0.066F)}))[0].status, Status::warn);
    EXPECT_EQ(run_gate("layer", limb_character({arm_part(), sleeve_part()}))[0].status, Status::skipped);
}

TEST(PoseGate, BlamesTheBoneOnWhichTwoGarmentsDisagree) {
    const auto with_bib = [](const std::string& only_bone) {
        const Part bib = tube_part(
            "bib",
            {.radius = constant_radius(0.068F), .from_m = 0.2F, .to_m = 0.45F, .rings = 26, .only_bone = only_bone});
        return run_gate("pose", limb_character({arm_part(), sleeve_part(), bib}), elbow_bend(8))[0];
    };
    const CaseResult result = with_bib("upper");
    ASSERT_THAT(codes_of(result), Contains("pose.grind"));
    EXPECT_THAT(result.findings[0].message, ::testing::HasSubstr("disagree most on lower"));
    EXPECT_EQ(with_bib("").status, Status::pass);
}

TEST(PoseGate, FailsAMuscleThatSwellsThroughItsSleeve) {
    const auto flexed = [](float weight) {
        Part arm = arm_part();
        const Part swollen = arm_part(with_lump(arm_radius_m, 0.02F));
        MorphTarget& flex = arm.mesh.morphs.emplace_back(MorphTarget{"flex"});
        for (std::size_t i = 0; i < arm.mesh.positions.size(); ++i)
            flex.offsets.emplace_back(swollen.mesh.positions[i] - arm.mesh.positions[i]);
        const Clip clip{"Flex", {}, {{"flex", {Interpolation::linear, {0, 0.1F}, {0, weight}}}}};
        return run_gate("pose", limb_character({arm, on_rung(sleeve_part(), 1, 0.01F)}), clip)[0];
    };
    EXPECT_THAT(codes_of(flexed(1)), ElementsAre("pose.through"));
    EXPECT_EQ(flexed(0.4F).status, Status::pass);
}

TEST(CullGate, PassesSkinCulledWellInsideItsSleeve) {
    const auto cases = run_gate("cull", culled_arm(0.03F), elbow_bend(60));
    EXPECT_EQ(cases[0].status, Status::pass);
    EXPECT_EQ(cases[1].status, Status::pass);
    EXPECT_GT(cases[1].metrics.at("culled_area_mm2"), 30000);
}

TEST(CullGate, FailsSkinCulledBeyondItsSleeve) {
    const CaseResult result = run_gate("cull", culled_arm(0.11F))[0];
    EXPECT_THAT(codes_of(result), Contains("cull.silhouette"));
    EXPECT_EQ(result.findings.at(0).inner + "/" + result.findings.at(0).outer, "biceps/sleeve");
}

TEST(CullGate, PassesCulledSkinThatIsOutsideItsSleeve) {
    Character character = culled_arm(0.03F);
    for (Part& part : character.parts) {
        for (Vec3& point : part.mesh.positions) {
            if (part.declared.culled && point.z() > 0.03F && std::abs(point.x() - 0.15F) < 0.015F) point.z() += 0.04F;
        }
    }
    EXPECT_THAT(codes_of(run_gate("fit", character)[0]), Contains("fit.cloth-behind"));
    EXPECT_EQ(run_gate("cull", character)[0].status, Status::pass);
}

TEST(CullGate, FailsAWindowThatLooksIntoTheEmptySleeve) {
    Character character = culled_arm(0.03F);
    Mesh& sleeve = character.parts[1].mesh;
    std::vector<std::uint32_t> kept;
    for (std::uint32_t face = 0; face < sleeve.triangles.size(); ++face) {
        if ((centre_of(corners_of(sleeve.positions, sleeve.triangles[face])) - Vec3(0.15F, arm_height_m, 0.056F))
                .norm() > 0.02F)
            kept.push_back(face);
    }
    sleeve = select_triangles(sleeve, kept);
    EXPECT_THAT(codes_of(run_gate("cull", character)[0]), ElementsAre("cull.hole"));
}

TEST(CullGate, TellsOfSkinThatIsDrawnUnseen) {
    const auto notes = [](float to_m) {
        return codes_of(
            run_gate("cull",
                     limb_character({arm_part(), tube_part("sleeve", {constant_radius(0.06F), 0.05F, to_m})}))[0],
            Severity::info);
    };
    EXPECT_THAT(notes(0.55F), ElementsAre("cull.never-visible"));
    EXPECT_THAT(notes(0.11F), IsEmpty());
}

}  // namespace
}  // namespace fitgate::testing
