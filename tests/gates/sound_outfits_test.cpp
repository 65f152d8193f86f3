// What artists ship and no player notices, each beside a near twin that a player would.

#include "qa/io/glb_writer.h"
#include "tests/support/mannequin.h"
#include "tests/support/mesh_edit.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

const Vec3 at_the_skull(0, skull_height_m, 0);
const Vec3 on_the_belly(0, 1.16F, 0.15F);

void expect_sound(const Verdict& verdict) {
    EXPECT_THAT(verdict.failures, IsEmpty()) << verdict.outcome.out;
    EXPECT_THAT(verdict.warnings, IsEmpty()) << verdict.outcome.out;
}

Verdict check_with_sleeve(std::vector<Ring> profile) {
    return check_figure({whole_body(), turned_part("sleeve", {on_left_arm(std::move(profile))})});
}

TEST(SoundOutfits, AnArmLeavesThroughACapButNotThroughTheSideOfItsSleeve) {
    const Verdict capped = check_with_sleeve({{0.25F, 0.06F}, {0.6F, 0.06F}, {0.62F, 0}});
    expect_sound(capped);
    EXPECT_THAT(check_with_sleeve({{0.25F, 0.06F}, {0.42F, 0.06F}, {0.48F, 0.04F}, {0.6F, 0.04F}, {0.62F, 0}}).failures,
                Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, AHemMayTurnInThroughTheSkinButNotSinkOnItsOuterSide) {
    expect_sound(check_with_sleeve({{0.25F, 0.06F}, {0.6F, 0.06F}, {0.605F, 0.052F}, {0.56F, 0.035F}}));
    EXPECT_THAT(check_with_sleeve({{0.25F, 0.06F}, {0.5F, 0.06F}, {0.53F, 0.041F}, {0.6F, 0.041F}}).failures,
                Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, AShortRetreatOfAHemIsATuckWhoseAreaIsReported) {
    const Verdict tucked = check_with_sleeve({{0.25F, 0.06F}, {0.56F, 0.06F}, {0.59F, 0.043F}, {0.6F, 0.041F}});
    expect_sound(tucked);
    const double ring_mm2 = 2 * pi * 45 * 13.5;
    EXPECT_NEAR(tucked.metric("poke", "set_aside_tuck_mm2"), ring_mm2, 0.3 * ring_mm2);
}

TEST(SoundOutfits, OneMeshIsInsideAnotherAtTheWaistAndOutsideItAtTheChest) {
    // The shirt rises from under the jacket, and its long collar folds down over it.
    const Part shirt =
        turned_part("shirt", {{{{1.05F, 0.146F}, {1.35F, 0.146F}}}, {{{1.14F, 0.168F}, {1.35F, 0.168F}}}});
    const Part jacket = trunk_wear("jacket", 0.157F, 0.95F, 1.33F);
    expect_sound(check_figure({whole_body(), shirt, jacket}));
    EXPECT_THAT(check_figure({whole_body(), pushed(shirt, Vec3(0, 1.24F, 0.168F), Vec3(0, 0, -0.018F), 0.02F + 0.001F),
                              pushed(jacket, Vec3(0, 1.24F, 0.157F), Vec3(0, 0, 0.02F))})
                    .failures,
                ElementsAre("poke.cloth-through-cloth"));
}

TEST(SoundOutfits, AShirtIsHalfTuckedInButItsHemMayNotBeBitten) {
    const Part trousers = trunk_wear("trousers", 0.152F, 0.9F, 1.1F);
    const Part shirt = trunk_wear("shirt", 0.16F, 1.04F, 1.34F);
    const Vec3 inward(0, 0, -0.02F);
    const Verdict tucked =
        check_figure({whole_body(), trousers, pushed(shirt, Vec3(0, 1.09F, 0.16F), 0.8F * inward, 0.2F)});
    expect_sound(tucked);
    EXPECT_GT(tucked.metric("poke", "set_aside_overlap_mm2"), 1000);
    // Here the trousers' own edge stays hidden, so one sees them come through.
    const Part high_trousers = trunk_wear("trousers", 0.152F, 0.9F, 1.3F);
    EXPECT_THAT(
        check_figure({whole_body(), high_trousers, pushed(shirt, Vec3(0, 1.04F, 0.16F), inward, 0.1F)}).failures,
        Contains("poke.cloth-through-cloth"));
}

TEST(SoundOutfits, TheEdgeOfAStumpOnlyWarnsUntilMoreOfItShows) {
    const auto check_stump = [](float flare_m) {
        Lathe arm = bare_arm(1, 0.5F + flare_m);
        arm.profile.insert(arm.profile.begin(), {0.5F, 0.056F});
        return check_figure({turned_part("skin", {neck_and_head(1.46F), arm, bare_arm(-1)}),
                             turned_part("top", {{{{0.9F, 0}, {0.9F, 0.15F}, {1.49F, 0.15F}, {1.52F, 0}}},
                                                 on_left_arm({{0.1F, 0.052F}, {0.68F, 0.052F}})})});
    };
    const Verdict thin = check_stump(0.025F);
    EXPECT_THAT(thin.failures, IsEmpty());
    EXPECT_THAT(thin.warnings, ElementsAre("poke.skin-through-cloth"));
    EXPECT_THAT(check_stump(0.12F).failures, Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, AHeadGoesThroughTheFloorOfACrownButNotThroughItsBand) {
    Part crown = turned_part(
        "crown",
        {{{{1.68F, 0.108F}, {1.74F, 0.108F}, {1.74F, 0.095F}, {1.735F, 0.09F}}, Vec3::Zero(), Vec3::UnitY(), "Head"}});
    // The floor is one fan, as artists make it.
    for (Vec3& point : std::span(crown.mesh.positions).last(32)) point = Vec3(0, 1.735F, 0);
    const auto check_with = [](const Part& worn) {
        return check_figure({whole_body(), trunk_wear("shirt", 0.15F), worn}, {"--role", "crown=cloth"});
    };
    expect_sound(check_with(crown));
    EXPECT_THAT(check_with(pushed(crown, Vec3(0, 1.68F, 0.108F), Vec3(0, 0, -0.035F), 0.09F)).failures,
                Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, ASpeckIsOnlyNotedUnlessTheLimitIsLowered) {
    Part shirt = trunk_wear("shirt", 0.15F);
    std::ranges::min_element(shirt.mesh.positions, {}, [](const Vec3& point) {
        return (point - on_the_belly).norm();
    })->z() = trunk_radius_m - 0.0005F;
    const std::vector<Part> parts{whole_body(), shirt};
    expect_sound(check_figure(parts));
    EXPECT_THAT(check_figure(parts, {"--limit", "poke.area_mm2=0.1", "--limit", "poke.depth_mm=0.1"}).failures,
                Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, TheFloorOfAJacketMayCutThroughTheCrotch) {
    // A fine floor, most of whose faces are far from its rim.
    const Part jacket = turned_part("jacket", {{{{0.91F, 0}, {0.91F, 0.16F}, {1.3F, 0.16F}}}});
    expect_sound(check_figure({whole_body(), jacket}));
    EXPECT_THAT(check_figure({whole_body(), pushed(jacket, Vec3(0, 0.92F, 0.16F), Vec3(0, 0, -0.04F), 0.1F)}).failures,
                Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, AStrapMayBeNickedButNotCutThrough) {
    const auto check_dent_at = [](float height_m) {
        Part strap = trunk_wear("strap", 0.146F, 1.15F, 1.19F);
        for (Vec3& point : strap.mesh.positions) {
            if (point.z() > 0 && std::abs(point.x()) < 0.02F && point.y() >= height_m) point.z() -= 0.015F;
        }
        return check_figure({whole_body(), strap});
    };
    expect_sound(check_dent_at(1.18F));
    EXPECT_THAT(check_dent_at(1.1F).failures, Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, AnIslandFailsWhicheverGarmentIsGivenFirst) {
    const Part shirt = pushed(trunk_wear("a", 0.147F), on_the_belly, Vec3(0, 0, 0.02F));
    const Part jacket = trunk_wear("b", 0.157F);
    EXPECT_THAT(check_figure({whole_body(), shirt, jacket}).failures, ElementsAre("poke.cloth-through-cloth"));
    EXPECT_THAT(check_figure({whole_body(), jacket, shirt}).failures, ElementsAre("poke.cloth-through-cloth"));
}

TEST(SoundOutfits, AnEarComesThroughHairButTheScalpMayNot) {
    Part body = whole_body();
    const Lathe ear{{{-0.004F, 0}, {-0.004F, 0.025F}, {0.004F, 0.025F}, {0.004F, 0}},
                    at_the_skull + Vec3(0.11F, 0.01F, 0),
                    Vec3::UnitX(),
                    "Head"};
    merge_into(body.mesh, turned_part("body", {ear}).mesh);
    std::ranges::fill(body.mesh.triangle_materials, 0);
    const Part hair = turned_part("Object.002", {dome(at_the_skull, 0.11F, 115)});
    const Part shirt = trunk_wear("shirt", 0.15F);
    expect_sound(check_figure({body, shirt, hair}));
    const Verdict with_hairline =
        check_figure({body, shirt, pushed(hair, at_the_skull + Vec3(0, -0.045F, 0.1F), Vec3(0, 0, -0.025F), 0.07F)});
    expect_sound(with_hairline);
    EXPECT_GT(with_hairline.metric("poke", "set_aside_hair_mm2"), 100);
    const Vec3 upward = Vec3(0, 0.8F, -0.6F);
    EXPECT_THAT(check_figure({body, shirt, pushed(hair, at_the_skull + 0.11F * upward, -0.02F * upward)}).failures,
                Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, HairSinksIntoAShirtButMayNotComeThroughAHat) {
    const Lathe braid{
        {{1.15F, 0}, {1.16F, 0.02F}, {1.7F, 0.02F}, {1.71F, 0}}, Vec3(0, 0, -0.14F), Vec3::UnitY(), "Head"};
    const Part hair = turned_part("Object.002", {dome(at_the_skull, 0.106F, 100), braid});
    const Part shirt = trunk_wear("shirt", 0.15F);
    const Part hat = turned_part("Object.003", {dome(at_the_skull, 0.116F, 85)});
    expect_sound(check_figure({whole_body(), shirt, hair, hat}));
    const Vec3 upward = Vec3(0, 0.8F, 0.6F);
    EXPECT_THAT(
        check_figure({whole_body(), shirt, pushed(hair, at_the_skull + 0.106F * upward, 0.02F * upward), hat}).failures,
        ElementsAre("poke.cloth-through-cloth"));
}

TEST(SoundOutfits, EyesAndTheInsideOfTheMouthAreOfTheBody) {
    const Part eyes = turned_part("目", {dome(at_the_skull + Vec3(0.035F, 0.01F, 0.083F), 0.014F),
                                         dome(at_the_skull + Vec3(-0.035F, 0.01F, 0.083F), 0.014F)});
    const Part mouth = turned_part("口", {dome(at_the_skull + Vec3(0, -0.04F, 0.055F), 0.036F)});
    const Part shirt = trunk_wear("shirt", 0.15F);
    expect_sound(check_figure({whole_body(), eyes, mouth, shirt}));
    EXPECT_THAT(check_figure({whole_body(), eyes, mouth, shirt}, {"--role", "口=cloth"}).failures,
                Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, AButtonIsSetIntoClothButALumpOfTheSameSizeIsAFault) {
    const Part jacket = trunk_wear("jacket", 0.157F);
    Part shirt = trunk_wear("shirt", 0.147F);
    const Part lumpy = pushed(shirt, on_the_belly, Vec3(0, 0, 0.02F), 0.035F);
    merge_into(shirt.mesh, turned_part("shirt", {dome(Vec3(0, 1.16F, 0.153F), 0.012F, 180, "Spine")}).mesh);
    const Verdict buttoned = check_figure({whole_body(), shirt, jacket}, {"--layers", "shirt,jacket"});
    expect_sound(buttoned);
    EXPECT_GT(buttoned.metric("poke", "set_aside_stud_mm2"), 100);
    EXPECT_THAT(check_figure({whole_body(), lumpy, jacket}).failures, ElementsAre("poke.cloth-through-cloth"));
}

TEST(SoundOutfits, NoCameraLooksUpAtASoleButOneSeesTheInstep) {
    const Part shoe = turned_part("shoe", {{{{-0.006F, 0}, {-0.006F, 0.055F}, {0.2F, 0.055F}}, Vec3(0.08F, 0, 0)}});
    const Verdict worn_through =
        check_figure({whole_body(), pushed(shoe, Vec3(0.08F, -0.006F, 0), Vec3(0, 0.02F, 0), 0.035F)});
    expect_sound(worn_through);
    EXPECT_GT(worn_through.metric("poke", "set_aside_unseen_mm2"), 100);
    EXPECT_THAT(
        check_figure({whole_body(), pushed(shoe, Vec3(0.08F, 0.1F, 0.055F), Vec3(0, 0, -0.02F), 0.035F)}).failures,
        Contains("poke.skin-through-cloth"));
}

TEST(SoundOutfits, AGarmentBringsItsOwnSkinWhichMustStayUnderIt) {
    const Part head = turned_part("Material.001", {neck_and_head(1.46F)});
    const auto check_top = [&](const Part& sleeve) {
        Part top = turned_part("top", {{{{0.9F, 0}, {0.9F, 0.15F}, {1.49F, 0.15F}, {1.52F, 0}}}});
        merge_into(top.mesh, sleeve.mesh);
        merge_into(top.mesh, turned_part("Material.001", {bare_arm(1), bare_arm(-1)}).mesh);
        return check_files({encode_glb(mannequin({head})), encode_glb(mannequin({top}))});
    };
    const Part sleeve = turned_part("top", {on_left_arm({{0.1F, 0.055F}, {0.5F, 0.055F}})});
    expect_sound(check_top(sleeve));
    EXPECT_THAT(check_top(pushed(sleeve, Vec3(0.35F, shoulder_height_m, 0.055F), Vec3(0, 0, -0.02F))).failures,
                Contains("poke.skin-through-cloth"));
}

}  // namespace
}  // namespace fitgate::testing
