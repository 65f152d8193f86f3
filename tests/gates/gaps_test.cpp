// Figures that have no skin under their clothes, with nothing declared.

#include "qa/io/glb_writer.h"
#include "tests/support/mannequin.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

struct Cut {
    float wrist_from_m = 0.6F;    ///< The sleeves end at 0.66 m.
    float neck_from_m = 1.48F;    ///< The collar ends at 1.53 m.
    float trousers_to_m = 1.08F;  ///< The top begins at 1.04 m.
};

std::vector<Part> hollow_figure(const Cut& cut) {
    Lathe sleeve = on_left_arm({{0.1F, 0.055F}, {0.64F, 0.055F}, {0.66F, 0.047F}});
    Lathe other_sleeve = sleeve;
    other_sleeve.axis *= -1;
    return {turned_part("skin", {neck_and_head(cut.neck_from_m), bare_arm(1, cut.wrist_from_m), bare_arm(-1, 0.6F)}),
            turned_part("top",
                        {{{{1.04F, 0.144F}, {1.06F, 0.15F}, {1.49F, 0.15F}, {1.53F, 0.052F}}}, sleeve, other_sleeve}),
            turned_part("trousers",
                        {{{{0.87F, 0}, {0.9F, 0.142F}, {cut.trousers_to_m, 0.142F}}}, bare_leg(1), bare_leg(-1)})};
}

TEST(Gaps, SkinThatEndsUnderTheClothesPasses) {
    const Verdict verdict = check_figure(hollow_figure({}));
    EXPECT_THAT(verdict.failures, IsEmpty()) << verdict.outcome.out;
    EXPECT_THAT(verdict.warnings, IsEmpty()) << verdict.outcome.out;
}

TEST(Gaps, ARingAtTheWristFailsWithTheAreaThatOneCameraSees) {
    const Verdict verdict = check_figure(hollow_figure({.wrist_from_m = 0.675F}));
    EXPECT_THAT(verdict.failures, ElementsAre("seam.open-rim"));
    EXPECT_NEAR(verdict.metric("seam", "max_opening_mm2"), 15 * 90, 450);
}

TEST(Gaps, SkinThatIsSewnToItsSleeveHasNoRimThere) {
    const auto check_cuff = [](float skin_from_m) {
        std::vector<Part> parts = hollow_figure({.wrist_from_m = skin_from_m});
        parts.push_back(turned_part("cuff", {on_left_arm({{0.64F, 0.056F}, {0.68F, 0.056F}, {0.68F, limb_radius_m}})}));
        return check_figure(parts).failures;
    };
    EXPECT_THAT(check_cuff(0.68F), IsEmpty());
    EXPECT_THAT(check_cuff(0.69F), ElementsAre("seam.open-rim"));
}

TEST(Gaps, ARingAtTheNeckFails) {
    EXPECT_THAT(check_figure(hollow_figure({.neck_from_m = 1.545F})).failures, ElementsAre("seam.open-rim"));
}

TEST(Gaps, GarmentsThatPartAtTheWaistFailUnlessThereIsSkinUnderThem) {
    std::vector<Part> parts = hollow_figure({.trousers_to_m = 1.02F});
    EXPECT_THAT(check_figure(parts).failures, ElementsAre("seam.see-through"));
    parts.push_back(trunk_wear("skin of the belly", 0.139F, 0.95F, 1.15F));
    EXPECT_THAT(check_figure(parts).failures, IsEmpty());
}

TEST(Gaps, ARingThatOpensOnlyInMotionFails) {
    const Character figure = mannequin(hollow_figure({}));
    const auto check_lift = [&](float lift_m) {
        // The skin of the neck follows its bone out of the collar.
        Character lifted = figure;
        const BoneIndex neck = find_bone(lifted.skeleton, "Neck");
        std::vector<Lathe> skin{neck_and_head(1.51F), bare_arm(1, 0.6F), bare_arm(-1, 0.6F)};
        lifted.parts[0] = turned_part("skin", skin);
        Mesh& top = lifted.parts[1].mesh;
        top.joints[neck] = top.joints[find_bone(lifted.skeleton, "Chest")];
        Track track{neck};
        track.translation.times_s = {0, 0.1F, 0.2F};
        track.translation.values = {Vec3(0, 0.2F, 0), Vec3(0, 0.2F + lift_m, 0), Vec3(0, 0.2F, 0)};
        const ScratchFolder folder;
        const std::vector<Clip> clips{{"Crane", {track}, {}}};
        const std::string glb = encode_glb(lifted, clips);
        return check_files({glb}, {"--clips", folder.write("crane.glb", glb), "--gates", "seam"});
    };
    EXPECT_THAT(check_lift(0.012F).failures, IsEmpty());
    EXPECT_THAT(check_lift(0.035F).failures, ElementsAre("seam.open-rim"));
}

}  // namespace
}  // namespace fitgate::testing
