#include <random>

#include "qa/generate/generator.h"
#include "qa/geometry/mesh_transform.h"
#include "qa/geometry/surface_samples.h"
#include "qa/io/asset_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/motion/builtin_clips.h"
#include "qa/outfit/assemble.h"
#include "qa/props/mount.h"
#include "qa/props/prop_file.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string rifle_file = "fixtures/props/rifle.json";

Clip idle_on(const Character& character) {
    return bind_clip(builtin_clips()[0], canonical_skeleton(), character.skeleton, Proportions::from_body);
}

/// The prop gate's case for the idle, with the prop in its first pose.
CaseResult drilled(const Prop& prop, Character soldier = build_character({})) {
    const Clip idle = idle_on(soldier);
    const PropMount mount(soldier, prop);
    return run_gate("prop", soldier, mount.solve(idle, {"", {{0, 0}}}).clip)[1];
}

Prop rifle_presented() {
    Prop rifle = read_prop(rifle_file);
    std::erase_if(rifle.poses, [](const PropPose& pose) { return pose.name != "present"; });
    return rifle;
}

/// A rigid tube along X, on a bone of the character.
Character with_rigid_tube(Character character, const std::string& bone_name, const Vec3& offset_m, const Tube& tube) {
    const BoneIndex bone = find_bone(character.skeleton, bone_name);
    const Affine rest = rest_world_transforms(character.skeleton)[bone];
    Part part = tube_part("gear", tube);
    part.role = Role::rigid;
    part.declared.layer = 9;
    transform_mesh(part.mesh, Affine(Eigen::Translation3f(rest.translation() + offset_m - Vec3(0, arm_height_m, 0))));
    bind_rigidly(part.mesh, {bone, rest.inverse()});
    character.parts.push_back(part);
    return character;
}

TEST(PropGate, TheRifleGoesThroughItsDrillWithBothHandsOnIt) {
    const ScratchFolder folder;
    const std::string soldier = folder / "soldier.glb";
    const std::string armed = folder / "armed.glb";
    ASSERT_EQ(run_fitgate({"build", "fixtures/cast/town-guard.json", "-o", soldier, "--builtin-clips"}).exit_code, 0);
    const Outcome attached = run_fitgate(
        {"attach", soldier, rifle_file, "--clips", soldier + "#idle", "--pose", "drill", "-o", armed, "--json"});
    EXPECT_THAT(attached.out, HasSubstr(R"("max_off_grip_mm": 0.0)")) << attached.err;
    const Asset asset = read_asset(armed);
    for (const CaseResult& result : run_gate("prop", assemble_outfit({&asset, 1}, {}).character, asset.clips.at(0))) {
        EXPECT_EQ(result.status, Status::pass);
        EXPECT_EQ(result.metrics.at("grips"), 3);
    }
    // A prop is no garment, and nothing else has a word to say of it.
    EXPECT_THAT(run_fitgate({"check", armed, "--no-images", "--out", folder / "out"}).out,
                ::testing::Not(HasSubstr("rifle")));
}

TEST(PropGate, ARifleTurnedByAWrongEulerAngleLiesThroughTheChest) {
    const CaseResult wrong = drilled(read_prop("fixtures/props/rifle-wrong-euler.json"));
    const auto found = std::ranges::find(wrong.findings, "prop.through-body", &Finding::code);
    ASSERT_NE(found, wrong.findings.end());
    EXPECT_EQ(found->severity, Severity::fail);
    EXPECT_THAT(found->bone, ::testing::StartsWith("spine"));
    EXPECT_GT(found->figures.at("depth_mm"), 50);
    EXPECT_EQ(drilled(rifle_presented()).status, Status::pass);
}

TEST(PropGate, FindsARifleThroughGear) {
    const auto with_drum = [](float radius_m) {
        return with_rigid_tube(build_character({}), "spine_02", {0, 0, 0.08F},
                               {constant_radius(radius_m), -0.15F, 0.15F, 4, 16});
    };
    EXPECT_THAT(codes_of(drilled(rifle_presented(), with_drum(0.22F))), ElementsAre("prop.through-gear"));
    EXPECT_EQ(drilled(rifle_presented(), with_drum(0.1F)).status, Status::pass);
}

TEST(PropGate, FindsHandsThatCannotReachOrWereNeverSolved) {
    Prop far = rifle_presented();
    far.poses[0].at_m.z() += 0.5F;
    EXPECT_THAT(codes_of(drilled(far)), ElementsAre("prop.hand-off-grip", "prop.hand-off-grip"));

    Character soldier = build_character({});
    const Clip idle = idle_on(soldier);
    const PropMount mount(soldier, rifle_presented());
    EXPECT_THAT(codes_of(run_gate("prop", soldier, idle)[1]), Contains("prop.hand-off-grip"));
}

TEST(PropGate, FindsAGauntletAcrossTheGripButNotACuff) {
    const auto with_plate = [](float to_m) {
        return with_rigid_tube(build_character({}), "hand_l", Vec3::Zero(),
                               {constant_radius(0.05F), -0.04F, to_m, 4, 12});
    };
    EXPECT_THAT(codes_of(drilled(rifle_presented(), with_plate(0.16F))), ElementsAre("prop.gauntlet-across-grip"));
    EXPECT_EQ(drilled(rifle_presented(), with_plate(0.03F)).status, Status::pass);
}

TEST(PropGate, FindsAPropUpsideDownAgainstTheSkyOrTheThumb) {
    Prop rifle = rifle_presented();
    rifle.poses[0].turn_deg.z() = 180;
    EXPECT_THAT(codes_of(drilled(rifle)), Contains("prop.upside-down"));

    Prop baton{.name = "baton", .model = rifle_model(), .scale = 0.2F, .traits = {Vec3::UnitY()}, .poses = {{"held"}}};
    EXPECT_EQ(drilled(baton).status, Status::pass);
    baton.poses[0].turn_deg.x() = 180;
    EXPECT_THAT(codes_of(drilled(baton)), ElementsAre("prop.upside-down"));
}

TEST(PropGate, DepthIsThatOfTheDeepestPointEvenOfABuriedProp) {
    std::mt19937 random(5);
    const auto any = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    for (int trial = 0; trial < 20; ++trial) {
        Part rod = rifle_model().parts[0];
        const float scale = trial == 0 ? 0.02F : 0.2F;
        transform_mesh(rod.mesh, Eigen::Translation3f(0.3F, arm_height_m, 0.02F * any()) *
                                     Eigen::AngleAxisf(any(), Vec3{any(), any(), any()}.normalized()) *
                                     Eigen::Scaling(scale));
        declare_prop(rod.declared, {});
        float expected_m = 0;
        for (const Vec3& point : sample_surface(rod.mesh.positions, rod.mesh.triangles, 0.001F))
            expected_m = std::max(expected_m, arm_radius_m - (point.tail<2>() - Vec2(arm_height_m, 0)).norm());
        const CaseResult result =
            run_gate("prop", limb_character({arm_part(constant_radius(arm_radius_m), 15), rod}))[0];
        EXPECT_NEAR(result.metrics.at("max_depth_mm"), expected_m * mm_per_m, 3) << trial;
    }
}

TEST(PropGate, SkipsEmptyHandsAndRefusesATraitThatMakesNoSense) {
    Character soldier = build_character({});
    EXPECT_EQ(run_gate("prop", soldier)[0].status, Status::skipped);
    const PropMount mount(soldier, rifle_presented());
    soldier.parts.back().declared.traits["prop.grip.fore"] = "left 0 0";
    EXPECT_THROW(run_gate("prop", soldier), InputError);
}

TEST(PropGate, JudgesRealWeaponsOnARealKnight) {
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    const std::string knight = corpus_file("kaykit/Knight.glb");
    const auto with_sword = [&](const std::string& turn) {
        const Outcome outcome =
            run_fitgate({"attach", knight, corpus_file("kaykit/weapons/sword_1handed.gltf"), "--exclude", "*Sword*",
                         "--exclude", "*Shield", "--right", "0,0,0", "--axis", "0,1,0", "--turn", turn, "--clips",
                         knight + "#Idle", "-o", folder / "armed.glb"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        return run_fitgate({"check", folder / "armed.glb", "--clips", folder / "armed.glb", "--gates", "prop", "--fps",
                            "4", "--no-images", "--out", folder / "out"});
    };
    EXPECT_THAT(with_sword("0,0,0").out, HasSubstr("0 faults"));
    EXPECT_THAT(with_sword("0,0,180").out, HasSubstr("upside down"));
}

}  // namespace
}  // namespace fitgate::testing
