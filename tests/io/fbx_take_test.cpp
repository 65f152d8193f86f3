#include "qa/io/asset_file.h"
#include "qa/model/canonical_rig.h"
#include "tests/support/fbx_text.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

/// How far any joint of the take, read back from an FBX, is from where it was.
float fbx_read_back_error_mm(const FbxStyle& style) {
    const ForeignTake take = foreign_take(canonical_walk(10), {.roll_seed = 3});
    const ScratchFolder folder;
    const Asset asset = read_asset(folder.write("take.fbx", fbx_text(take, style)));
    const Skeleton& written = take.character.skeleton;
    const JointPaths wanted = joint_paths(written, bake_clip(written, take.clip));
    const JointPaths read =
        joint_paths(asset.character.skeleton, bake_clip(asset.character.skeleton, asset.clips.at(0)));
    EXPECT_EQ(read.size(), wanted.size());
    const std::vector<Affine> wanted_rest = rest_world_transforms(written);
    const std::vector<Affine> read_rest = rest_world_transforms(asset.character.skeleton);
    float worst_m = 0;
    for (BoneIndex bone = 0; bone < written.size(); ++bone) {
        const BoneIndex twin = find_bone(asset.character.skeleton, written[bone].name);
        worst_m = std::max(worst_m, (read_rest.at(twin).translation() - wanted_rest[bone].translation()).norm());
        for (std::size_t frame = 0; frame < wanted.size(); ++frame) {
            worst_m = std::max(worst_m, (read.at(frame)[twin] - wanted[frame][bone]).norm());
        }
    }
    return worst_m * mm_per_m;
}

TEST(FbxTake, ReadsAsTheSameMetresInAnyUnitAndUpAxis) {
    EXPECT_LT(fbx_read_back_error_mm({.unit_m = 0.01F}), 0.1);
    EXPECT_LT(fbx_read_back_error_mm({.unit_m = 0.0254F}), 0.1);
    EXPECT_LT(fbx_read_back_error_mm({.unit_m = 1, .is_z_up = true}), 0.1);
}

TEST(FbxTake, AppliesPreRotationsOnce) {
    EXPECT_LT(fbx_read_back_error_mm({.has_pre_rotations = true}), 0.1);
}

TEST(FbxTake, AppliesPostRotationsInverted) {
    EXPECT_LT(fbx_read_back_error_mm({.has_pre_rotations = true, .has_post_rotations = true}), 0.1);
}

TEST(FbxTake, KeepsTheMotionOfNodesWithPivots) {
    EXPECT_LT(fbx_read_back_error_mm({.has_pivots = true}), 0.1);
    EXPECT_LT(fbx_read_back_error_mm({.has_pre_rotations = true, .has_post_rotations = true, .has_pivots = true}), 0.1);
}

TEST(FbxTake, GainsNoKeysWhereAnEulerAngleWraps) {
    BakedClip somersault = canonical_walk(12);
    for (int frame = 0; frame < somersault.frames(); ++frame)
        turn_bone(somersault, "pelvis", 29.0F * frame, frame, frame);
    const ScratchFolder folder;
    const Asset asset = read_asset(folder.write("take.fbx", fbx_text(foreign_take(somersault))));
    EXPECT_EQ(key_times(asset.clips.at(0)).size(), 13U);
}

/// Out through an FBX on a rig unlike the canonical one in every way, and back through `fitgate convert`.
BakedClip convert_through_fbx(const BakedClip& original) {
    const ForeignTake take = foreign_take(
        original, {.family = "cc_base", .arm_drop_deg = 45, .roll_seed = 7, .size = 0.8F, .has_extra_bones = true});
    const ScratchFolder folder;
    const std::string file = folder.write("take.fbx", fbx_text(take, {.is_z_up = true,
                                                                      .has_pre_rotations = true,
                                                                      .has_post_rotations = true,
                                                                      .has_pivots = true,
                                                                      .rests_in_first_frame = true}));
    const Outcome outcome =
        run_fitgate({"convert", "--src", file, "--id", "back", "--no-foot-lock", "--exchange", folder / "x"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, ::testing::HasSubstr("A-pose bind (arms 45° below level)"));
    const Asset back = read_asset(folder / "x/converted-glb/back.glb");
    EXPECT_EQ(joint_names(back.character.skeleton), joint_names(canonical_skeleton()));
    return bake_clip(back.character.skeleton, back.clips.at(0));
}

TEST(FbxTake, ComesBackFromAnotherRigAsItLeft) {
    const BakedClip original = canonical_walk();
    const BakedClip back = convert_through_fbx(original);
    EXPECT_LT(worst_limb_error_deg(original, back), 0.05);
    EXPECT_LT(worst_joint_error_mm(original, back), 1);
}

TEST(FbxTake, RealClipsComeBackFromAnotherRigWithinADegree) {
    SKIP_WITHOUT_CORPUS();
    for (const std::string name : {"Walk_Loop", "Roll", "Sword_Attack_RM"}) {
        const Asset asset = read_asset(corpus_file("clips/" + name + ".glb"));
        const BoneMapping mapping =
            map_bones(shipped_family("quaternius_ue"), asset.character.skeleton, canonical_skeleton());
        BakedClip original = retarget_take(asset.character, asset.clips[0], mapping, canonical_skeleton()).result;
        original.name = "Take";
        original.step_s = 1.0F / 30;
        const float error_deg = worst_limb_error_deg(original, convert_through_fbx(original));
        RecordProperty(name + "_limb_error_deg", std::to_string(error_deg));
        EXPECT_LT(error_deg, 1) << name;
    }
}

}  // namespace
}  // namespace fitgate::testing
