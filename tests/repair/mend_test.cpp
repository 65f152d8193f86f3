#include "qa/repair/mend/mend.h"

#include <gmock/gmock.h>

#include "qa/repair/mend/change.h"
#include "qa/repair/outputs.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

constexpr repair::Remedies only_push{.hide = false, .weights = false};
constexpr repair::Remedies only_weights{.hide = false, .push = false};
constexpr repair::Remedies only_hide{.weights = false, .push = false};

repair::Mended mend_limb(const Character& character, const repair::Remedies& remedies,
                         const std::optional<Clip>& clip = {}) {
    std::vector<Playback> playlist;
    if (clip) playlist.push_back({*clip, frame_times(*clip, 30), {}});
    return repair::mend(character, poses_of(character.skeleton, playlist), remedies);
}

bool fails_gate(const std::string& gate, const Character& character, const std::optional<Clip>& clip = {}) {
    return std::ranges::any_of(run_gate(gate, character, clip),
                               [](const CaseResult& result) { return result.status >= Status::fail; });
}

float radius_of_vertex(const Vec3& position) {
    return std::hypot(position.y() - arm_height_m, position.z());
}

/// The least and the greatest distance along the arm of the faces that are hidden.
std::pair<float, float> hidden_stretch(const repair::Mended& mended) {
    const Mesh& arm = mended.character.parts[0].mesh;
    std::pair stretch(1.0F, 0.0F);
    for (std::size_t face = 0; face < mended.hidden[0].size(); ++face) {
        for (const Vec3& corner : corners_of(arm.positions, arm.triangles[face])) {
            if (mended.hidden[0][face])
                stretch = {std::min(stretch.first, corner.x()), std::max(stretch.second, corner.x())};
        }
    }
    return stretch;
}

Part lumpy_arm(float at_x_m = 0.15F) {
    return arm_part(with_lump(arm_radius_m, 0.02F, at_x_m));
}

TEST(Push, ClearsALumpAndLeavesTheRestOfTheSleeve) {
    const Character before = limb_character({lumpy_arm(), sleeve_part()});
    ASSERT_TRUE(fails_gate("poke", before));
    const Character after = mend_limb(before, only_push).character;
    EXPECT_FALSE(fails_gate("poke", after));
    // The lump stands 10 mm out of the sleeve, and 3 mm are left over it.
    EXPECT_NEAR(repair::measure_change(before, after, 1).largest_move_m, 0.013, 0.002);
    for (std::size_t vertex = 0; vertex < before.parts[1].mesh.positions.size(); ++vertex) {
        const Vec3& was = before.parts[1].mesh.positions[vertex];
        if (was.x() > 0.4F) {
            ASSERT_LT((after.parts[1].mesh.positions[vertex] - was).norm(), 1e-4F);
        }
    }
    EXPECT_EQ(after.parts[0].mesh.positions, before.parts[0].mesh.positions);
}

TEST(Push, LiftsASleeveThatIsWhollyUnderTheSkin) {
    const Character after = mend_limb(limb_character({arm_part(), sleeve_part(0.042F)}), only_push).character;
    EXPECT_FALSE(fails_gate("poke", after));
    for (const Vec3& position : after.parts[1].mesh.positions) ASSERT_NEAR(radius_of_vertex(position), 0.053F, 0.001F);
}

TEST(Push, CarriesAStrapAlongAndKeepsItsThickness) {
    Part strap = tube_part("strap", {constant_radius(0.066F), 0.13F, 0.17F, 5});
    Part lining = tube_part("lining", {constant_radius(0.062F), 0.13F, 0.17F, 5});
    for (Triangle& triangle : lining.mesh.triangles) flip(triangle);
    const Character before = limb_character({lumpy_arm(), sleeve_part(), lining, strap});
    const Character after = mend_limb(before, only_push).character;
    EXPECT_GT(repair::measure_change(before, after, 3).largest_move_m, 0.008);
    for (std::size_t vertex = 0; vertex < strap.mesh.positions.size(); ++vertex)
        ASSERT_NEAR((after.parts[3].mesh.positions[vertex] - after.parts[2].mesh.positions[vertex]).norm(), 0.004F,
                    0.001F);
    EXPECT_FALSE(fails_gate("poke", after));
}

TEST(Push, KeepsASeamBetweenTwoPartsShut) {
    const Character before =
        limb_character({lumpy_arm(), tube_part("upper", {constant_radius(0.06F), 0.05F, 0.14F, 10}),
                        tube_part("lower", {constant_radius(0.06F), 0.14F, 0.24F, 11})});
    const Character after = mend_limb(before, only_push).character;
    constexpr std::size_t sides = 24;
    const std::span upper_rim = std::span(after.parts[1].mesh.positions).last(sides);
    EXPECT_GT(radius_of_vertex(upper_rim[0]), 0.066F);
    for (std::size_t side = 0; side < sides; ++side)
        EXPECT_LT((upper_rim[side] - after.parts[2].mesh.positions[side]).norm(), 1e-6F);
}

TEST(Push, GoesNoFurtherThanItsLimit) {
    const Character before = limb_character({lumpy_arm(), sleeve_part()});
    repair::Remedies remedies = only_push;
    remedies.push_limits.farthest_m = 0.004F;
    const Character after = mend_limb(before, remedies).character;
    EXPECT_NEAR(repair::measure_change(before, after, 1).largest_move_m, 0.004, 1e-5);
    EXPECT_TRUE(fails_gate("poke", after));
}

Character stiff_sleeve() {
    return limb_character({arm_part(), tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"})});
}

TEST(Push, ClearsWhatShowsOnlyInMotion) {
    ASSERT_FALSE(fails_gate("poke", stiff_sleeve()));
    ASSERT_TRUE(fails_gate("poke", stiff_sleeve(), elbow_bend(4)));
    EXPECT_FALSE(fails_gate("poke", mend_limb(stiff_sleeve(), only_push, elbow_bend(4)).character, elbow_bend(4)));
}

TEST(Weights, MakeAStiffSleeveBendWithTheArmWithoutMovingIt) {
    ASSERT_TRUE(fails_gate("poke", stiff_sleeve(), elbow_bend(30)));
    const Character after = mend_limb(stiff_sleeve(), only_weights, elbow_bend(30)).character;
    EXPECT_FALSE(fails_gate("poke", after, elbow_bend(-60)));
    EXPECT_EQ(after.parts[1].mesh.positions, stiff_sleeve().parts[1].mesh.positions);
}

TEST(Weights, AreInpaintedWhereTheClothIsFarFromTheSkin) {
    const Radius puffed = [](float x_m, float) { return std::abs(x_m - 0.45F) < 0.035F ? 0.15F : 0.06F; };
    const Character before =
        limb_character({arm_part(), tube_part("sleeve", {.radius = puffed, .only_bone = "upper"})});
    const Mesh sleeve = mend_limb(before, only_weights, elbow_bend(30)).character.parts[1].mesh;
    for (std::uint32_t vertex = 0; vertex < sleeve.positions.size(); ++vertex) {
        if (radius_of_vertex(sleeve.positions[vertex]) < 0.1F) continue;
        ASSERT_GT(repair::bone_weights(before.skeleton, sleeve, vertex)[find_bone(before.skeleton, "lower")], 0.99F);
    }
}

TEST(Weights, KeepTheShareOfABoneThatMovesOnlyCloth) {
    Character before = stiff_sleeve();
    before.skeleton.bones.push_back({"tassel", 2, {}});
    Mesh& sleeve = before.parts[1].mesh;
    sleeve.joints.push_back({4, rest_world_transforms(before.skeleton)[4].inverse()});
    sleeve.influences.back().joint = 4;
    const Character after = mend_limb(before, only_weights, elbow_bend(30)).character;
    EXPECT_GT(repair::measure_change(before, after, 1).reweighted_vertices, 0U);
    EXPECT_EQ(after.parts[1].mesh.influences_of(sleeve.positions.size() - 1)[0].joint, 4U);
}

TEST(Mend, LeavesASoundGarmentAsItIs) {
    const Character before = limb_character({arm_part(), sleeve_part(0.052F)});
    const Character after = mend_limb(before, {}, elbow_bend(20)).character;
    EXPECT_EQ(after.parts[1].mesh.positions, before.parts[1].mesh.positions);
    EXPECT_EQ(repair::measure_change(before, after, 1).reweighted_vertices, 0U);
}

TEST(Hide, KeepsEveryFaceThatASlidingCuffEverShows) {
    // The sleeve rides on a bone of its own, which draws its cuff from 0.55 m back to 0.45 m for one frame.
    Character character =
        limb_character({arm_part(), tube_part("sleeve", {.radius = constant_radius(0.052F), .only_bone = "root"})});
    character.skeleton.bones.push_back({"cuff", 0, {}});
    character.parts[1].mesh.joints[0].bone = 4;
    Track slide{4};
    slide.translation.times_s = {0, 6 / 30.0F, 7 / 30.0F, 8 / 30.0F, 1};
    slide.translation.values = {Vec3::Zero(), Vec3::Zero(), Vec3(-0.1F, 0, 0), Vec3::Zero(), Vec3::Zero()};
    const Clip clip{"Slide", {slide}, {}};
    repair::Remedies remedies = only_hide;
    remedies.hide_margin_m = 0;

    const repair::Mended from_one_pose = mend_limb(character, remedies);
    EXPECT_GT(hidden_stretch(from_one_pose).second, 0.49F);
    EXPECT_TRUE(fails_gate("cull", with_faces_culled(character, from_one_pose.hidden), clip));

    const repair::Mended mended = mend_limb(character, remedies, clip);
    // One sees some 50 mm in under the rim at 0.05 m.
    EXPECT_LT(hidden_stretch(mended).first, 0.13F);
    EXPECT_THAT(hidden_stretch(mended).second, ::testing::AllOf(::testing::Gt(0.39F), ::testing::Lt(0.45F)));
    for (const char* gate : {"cull", "seam"})
        EXPECT_FALSE(fails_gate(gate, with_faces_culled(character, mended.hidden), clip)) << gate;
}

TEST(Hide, TakesAPatchThatPokesThroughWellInsideAGarment) {
    // Without cuffs, one would see the foot of the lump from the sleeve's ends.
    const Radius cuffed = [](float x_m, float) { return std::abs(x_m - 0.3F) < 0.245F ? 0.06F : 0.049F; };
    const Character before = limb_character({lumpy_arm(0.3F), tube_part("sleeve", {cuffed})});
    ASSERT_TRUE(fails_gate("poke", before));
    const repair::Mended mended = mend_limb(before, only_hide);
    EXPECT_FALSE(fails_gate("poke", with_faces_culled(mended.character, mended.hidden)));
    EXPECT_EQ(mended.character.parts[1].mesh.positions, before.parts[1].mesh.positions);
}

TEST(Hide, LeavesAPatchThatRunsOutIntoBareSkin) {
    EXPECT_TRUE(mend_limb(limb_character({arm_part(), sleeve_part(0.045F)}), only_hide).hidden[0].empty());
}

TEST(Hide, TakesNothingFromUnderClothThatCanBeSeenThrough) {
    Character character = limb_character({arm_part(), sleeve_part()});
    EXPECT_FALSE(mend_limb(character, only_hide).hidden[0].empty());
    character.parts[1].mesh.materials[0].alpha_mode = AlphaMode::mask;
    EXPECT_TRUE(mend_limb(character, only_hide).hidden[0].empty());
}

}  // namespace
}  // namespace fitgate::testing
