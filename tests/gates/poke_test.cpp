#include "qa/model/error.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

CaseResult poke_at_rest(std::vector<Part> parts) {
    return run_gate("poke", limb_character(std::move(parts)))[0];
}

Part lumpy_arm(float height_m) {
    return arm_part(with_lump(arm_radius_m, height_m), 141, 48);
}

/// A closed sleeve with a lining at 54 mm and a wall at 62 mm.
Part thick_sleeve() {
    Part part = tube_part("sleeve", {constant_radius(0.062F), 0.05F, 0.55F, 53});
    const Part lining = tube_part("lining", {constant_radius(0.054F), 0.05F, 0.55F, 53});
    Mesh& mesh = part.mesh;
    const auto offset = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t vertex = 0; vertex < offset; ++vertex) {
        mesh.positions.push_back(lining.mesh.positions[vertex]);
        append_influences(mesh, lining.mesh.influences_of(vertex));
    }
    for (const Triangle& face : lining.mesh.triangles)
        mesh.triangles.push_back({offset + face[0], offset + face[2], offset + face[1]});
    for (const std::uint32_t ring_start : {0U, offset - 24}) {
        for (std::uint32_t side = 0; side < 24; ++side) {
            const std::uint32_t from = ring_start + side;
            const std::uint32_t to = ring_start + (side + 1) % 24;
            mesh.triangles.insert(mesh.triangles.end(), {{from, to, offset + to}, {from, offset + to, offset + from}});
        }
    }
    mesh.triangle_materials.resize(mesh.triangles.size(), 0);
    return part;
}

TEST(PokeGate, PassesASleeveThatBendsWithTheArm) {
    const auto cases = run_gate("poke", limb_character({arm_part(), sleeve_part()}), elbow_bend(120));
    EXPECT_EQ(cases[1].status, Status::pass);
    EXPECT_EQ(cases[1].metrics.at("frames"), 11);
    EXPECT_NEAR(cases[1].metrics.at("covered_area_mm2"), 2 * pi * 50 * 500, 4000);
}

TEST(PokeGate, MeasuresALumpThroughTheSleeve) {
    const CaseResult result = poke_at_rest({lumpy_arm(0.016F), sleeve_part()});
    ASSERT_THAT(codes_of(result), ElementsAre("poke.skin-through-cloth"));
    const Finding& finding = result.findings[0];
    EXPECT_EQ(finding.inner + "/" + finding.outer + "/" + finding.bone, "body/sleeve/upper");
    EXPECT_NEAR(finding.figures.at("depth_mm"), 6, 0.3);
    // The lump is above 10 mm within 16.8 mm of its top, stretched by 60/50 around the arm and a little by its slope.
    EXPECT_NEAR(finding.figures.at("area_mm2"), pi * 16.8 * 16.8 * 1.2 * 1.12, 150);
    EXPECT_LT((finding.position_m - Vec3(0.15F, arm_height_m, 0.066F)).norm(), 0.005F);
}

TEST(PokeGate, PassesALumpThatStaysInsideAndWarnsOfOneThatBarelyShows) {
    EXPECT_EQ(poke_at_rest({lumpy_arm(0.009F), sleeve_part()}).status, Status::pass);
    EXPECT_EQ(poke_at_rest({lumpy_arm(0.0105F), sleeve_part()}).status, Status::warn);
}

TEST(PokeGate, FindsADentBetweenTheVerticesOfACoarseArm) {
    const auto dented = [](float depth_m) {
        return tube_part("sleeve", {with_lump(0.06F, -depth_m), 0.05F, 0.55F, 101, 48});
    };
    const Part coarse = arm_part(constant_radius(arm_radius_m), 2);
    EXPECT_NEAR(poke_at_rest({coarse, dented(0.016F)}).findings.at(0).figures.at("depth_mm"), 5.7, 0.6);
    EXPECT_EQ(poke_at_rest({coarse, dented(0.008F)}).status, Status::pass);
}

TEST(PokeGate, FailsAGarmentThatIsWhollyUnderTheSkinHoweverNarrow) {
    EXPECT_NEAR(poke_at_rest({arm_part(), sleeve_part(0.045F)}).findings.at(0).figures.at("depth_mm"), 5, 0.2);
    EXPECT_EQ(poke_at_rest({arm_part(), tube_part("band", {constant_radius(0.045F), 0.1F, 0.12F, 3})}).status,
              Status::fail);
}

TEST(PokeGate, IgnoresACuffTuckedIntoTheWristButNotALongTaper) {
    const auto tapered = [](float length_m) {
        return tube_part("sleeve",
                         {[=](float x_m, float) { return std::min(0.06F, 0.046F + 0.004F * (0.55F - x_m) / length_m); },
                          0.05F, 0.55F, 101});
    };
    const CaseResult tucked = poke_at_rest({arm_part(), tapered(0.01F)});
    EXPECT_EQ(tucked.status, Status::pass);
    EXPECT_THAT(codes_of(tucked, Severity::info), ElementsAre("poke.tuck"));
    EXPECT_EQ(poke_at_rest({arm_part(), tapered(0.04F)}).status, Status::fail);
}

TEST(PokeGate, IgnoresSkinInTheLiningButNotSkinThroughBothWalls) {
    EXPECT_EQ(poke_at_rest({lumpy_arm(0.009F), thick_sleeve()}).status, Status::pass);
    EXPECT_NEAR(poke_at_rest({lumpy_arm(0.018F), thick_sleeve()}).findings.at(0).figures.at("depth_mm"), 6, 0.3);
}

TEST(PokeGate, IgnoresWhatACoatHides) {
    const auto coat_from = [](float from_m) {
        return tube_part("coat", {constant_radius(0.075F), from_m, 0.75F, 51, 24, true});
    };
    EXPECT_EQ(poke_at_rest({lumpy_arm(0.016F), sleeve_part(), coat_from(-0.05F)}).status, Status::pass);
    EXPECT_EQ(poke_at_rest({lumpy_arm(0.016F), sleeve_part(), coat_from(0.25F)}).status, Status::fail);
}

TEST(PokeGate, FindsClothThroughClothWhicheverIsGivenFirst) {
    const auto under = [](float lump_m) {
        return tube_part("under", {with_lump(0.056F, lump_m), 0.05F, 0.55F, 101, 48});
    };
    const CaseResult result = poke_at_rest({arm_part(), sleeve_part(0.066F), under(0.018F)});
    ASSERT_THAT(codes_of(result), ElementsAre("poke.cloth-through-cloth"));
    EXPECT_EQ(result.findings[0].inner + "/" + result.findings[0].outer, "under/sleeve");
    EXPECT_EQ(poke_at_rest({arm_part(), sleeve_part(0.066F), under(0.008F)}).status, Status::pass);
}

TEST(PokeGate, DoesNotTrustWinding) {
    std::vector<Part> parts{lumpy_arm(0.016F), sleeve_part()};
    for (Part& part : parts) part.mesh.materials[0].double_sided = true;
    const Figures expected = poke_at_rest(parts).findings.at(0).figures;
    for (Triangle& face : parts[0].mesh.triangles) flip(face);
    for (std::size_t i = 0; i < parts[1].mesh.triangles.size(); i += i % 3 + 1) flip(parts[1].mesh.triangles[i]);
    const Figures flipped = poke_at_rest(parts).findings.at(0).figures;
    EXPECT_NEAR(flipped.at("depth_mm"), expected.at("depth_mm"), 0.05);
    EXPECT_NEAR(flipped.at("area_mm2"), expected.at("area_mm2"), 5);
}

TEST(PokeGate, ReportsAStiffSleeveOnceAndNamesTheBoneItIgnores) {
    const Part stiff = tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"});
    const auto cases = run_gate("poke", limb_character({arm_part(), stiff}), elbow_bend(30));
    EXPECT_EQ(cases[0].status, Status::pass);
    ASSERT_THAT(codes_of(cases[1]), ElementsAre("poke.skin-through-cloth"));
    const Finding& finding = cases[1].findings[0];
    EXPECT_EQ(std::tuple(finding.first_frame, finding.frame, finding.last_frame), std::tuple(1, 5, 9));
    EXPECT_THAT(finding.message, HasSubstr("disagree most on lower"));
}

TEST(PokeGate, OnlyNotesABareForearmThatPressesIntoTheSleeve) {
    const Character character =
        limb_character({arm_part(), tube_part("sleeve", {constant_radius(0.06F), 0.02F, 0.2F, 19})});
    const CaseResult pressed = run_gate("poke", character, elbow_bend(155))[1];
    EXPECT_EQ(pressed.status, Status::pass);
    EXPECT_THAT(codes_of(pressed, Severity::info), Contains("poke.contact"));
    EXPECT_THAT(run_gate("poke", character, elbow_bend(60))[1].findings, IsEmpty());
}

TEST(PokeGate, WarnsOfOneGarmentThatCoversNothingAndRefusesAnOutfitOfThem) {
    Part stray = tube_part("stray", {constant_radius(0.06F), 3, 3.5F});
    Part over_stray = tube_part("over", {constant_radius(0.07F), 3, 3.5F});
    EXPECT_THAT(codes_of(poke_at_rest({arm_part(), sleeve_part(), stray}), Severity::warn),
                ElementsAre("poke.covers-nothing"));
    EXPECT_THROW(poke_at_rest({arm_part(), stray, over_stray}), InputError);
}

TEST(PokeGate, TakesAStaffInTheFistAsHeldButChecksAGauntlet) {
    const auto on_hand = [](float to_m) {
        Part part = tube_part("gear", {.radius = constant_radius(0.045F), .from_m = 0.6F, .to_m = to_m});
        part.role = Role::rigid;
        bind_rigidly(part.mesh, part.mesh.joints[3]);
        return part;
    };
    EXPECT_EQ(poke_at_rest({arm_part(), sleeve_part(), on_hand(1.6F)}).status, Status::pass);
    EXPECT_EQ(poke_at_rest({arm_part(), sleeve_part(), on_hand(0.69F)}).status, Status::fail);
}

TEST(PokeGate, LetsAMarkedPartShowThrough) {
    Part horn = tube_part("horn", {with_lump(0.055F, 0.03F), 0.1F, 0.2F, 21, 48});
    EXPECT_EQ(poke_at_rest({arm_part(), horn, sleeve_part()}).status, Status::fail);
    horn.declared.allow_through = true;
    EXPECT_EQ(poke_at_rest({arm_part(), horn, sleeve_part()}).status, Status::pass);
}

TEST(PokeGate, APoseThatOverflowsIsAnErrorNotAPass) {
    Clip clip = elbow_bend(10);
    clip.tracks[0].scale = {Interpolation::linear, {0}, {Vec3::Constant(1e7F)}};
    EXPECT_EQ(run_gate("poke", limb_character({arm_part(), sleeve_part()}), clip)[1].status, Status::error);
}

}  // namespace
}  // namespace fitgate::testing
