#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/motion/humanoid/suggest_map.h"
#include "qa/takes/clips/loops.h"
#include "qa/takes/clips/profile.h"
#include "tests/support/harness.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

float round_trip_error_mm(const RigStyle& style) {
    const BakedClip walk = canonical_walk(8);
    return worst_joint_error_mm(walk, retarget_foreign(foreign_take(walk, style), shipped_family(style.family)).result);
}

TEST(Retarget, PutsEveryJointBackFromEachShippedFamily) {
    for (const char* family : {"mixamo", "cc_base", "bstyle", "quaternius_ue"}) {
        EXPECT_LT(round_trip_error_mm({.family = family, .roll_seed = 1}), 0.5) << family;
    }
}

TEST(Retarget, IgnoresBindPoseRollsSizeAndExtraBones) {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        const RigStyle style{
            .arm_drop_deg = 15.0F * seed, .roll_seed = seed, .size = 0.3F * seed, .has_extra_bones = seed % 2 == 0};
        EXPECT_LT(round_trip_error_mm(style), 0.5) << seed;
    }
}

TEST(Retarget, StandsUpARigThatLiesOrFacesAway) {
    EXPECT_LT(round_trip_error_mm({.world_turn = Quat(Eigen::AngleAxisf(pi / 2, Vec3::UnitX()))}), 0.5);
    EXPECT_LT(round_trip_error_mm({.world_turn = Quat(Eigen::AngleAxisf(pi, Vec3::UnitY()))}), 0.5);
}

TEST(Retarget, KeepsRootMotionOnTheRoot) {
    BakedClip walk = canonical_walk(8);
    for (int frame = 0; frame < walk.frames(); ++frame) walk.poses[frame][0].translation.z() = 0.1F * frame;
    const BakedClip back =
        retarget_foreign(foreign_take(walk, {.family = "bstyle", .size = 2}), shipped_family("bstyle")).result;
    EXPECT_NEAR(back.poses.back()[0].translation.z(), 0.8, 1e-4);
    EXPECT_LT(worst_joint_error_mm(walk, back), 0.5);
}

TEST(Retarget, PassesACanonicalClipThroughUnchanged) {
    BakedClip walk = canonical_walk(8);
    walk.poses[3][canonical_bone("hand_l")].translation.y() += 0.05F;
    const RigFamily family = shipped_family("quaternius_ue");
    const RetargetedTake same = retarget_foreign(foreign_take(walk, {.family = family.name}), family);
    EXPECT_TRUE(same.passed_through);
    EXPECT_LT(worst_joint_error_mm(walk, same.result), 0.01);
    EXPECT_FALSE(
        retarget_foreign(foreign_take(walk, {.family = family.name, .arm_drop_deg = 45}), family).passed_through);
}

TEST(Retarget, ClosesTheWholeHandFromOneFinger) {
    RigFamily mitten = shipped_family("mixamo");
    std::erase_if(mitten.bone_map,
                  [](const auto& line) { return is_finger_bone(line.second) && !line.second.starts_with("middle"); });
    const Pose pose = retarget_foreign(foreign_take(canonical_walk(8)), mitten).result.poses[0];
    const BoneIndex pinky = canonical_bone("pinky_01_l");
    EXPECT_NEAR(degrees(pose[pinky].rotation.angularDistance(canonical_skeleton()[pinky].rest.rotation)), 30, 0.5);
}

TEST(RigFamilies, MixamoIsOneFamilyInEverySpelling) {
    const std::vector families{shipped_family("cc_base"), shipped_family("mixamo"), shipped_family("quaternius_ue")};
    for (const char* prefix : {"", "mixamorig:", "mixamorig1:", "mixamorig_", "mixamorig"}) {
        const Skeleton skeleton = foreign_take(canonical_walk(6), {.prefix = prefix}).character.skeleton;
        EXPECT_THAT(matching_families(skeleton, families), ::testing::ElementsAre(&families[1])) << prefix;
    }
}

TEST(RigFamilies, TheMostSpecificProbeWinsAndEqualOnesTie) {
    std::vector families{shipped_family("mixamo"), shipped_family("mixamo")};
    const Skeleton skeleton = foreign_take(canonical_walk(6)).character.skeleton;
    EXPECT_EQ(matching_families(skeleton, families).size(), 2U);
    families[1].probe_bones.emplace_back("Neck");
    EXPECT_THAT(matching_families(skeleton, families), ::testing::ElementsAre(&families[1]));
}

TEST(RigFamilies, TwoRigsInOneFileAreAProblem) {
    Skeleton skeleton = foreign_take(canonical_walk(6), {.prefix = "mixamorig:"}).character.skeleton;
    skeleton.bones.push_back({"mixamorig1:Hips"});
    EXPECT_THAT(map_bones(shipped_family("mixamo"), skeleton, canonical_skeleton()).problem,
                ::testing::HasSubstr("more than one rig"));
}

TEST(SuggestMap, DraftsEachShippedFamilysMap) {
    for (const char* name : {"mixamo", "cc_base", "bstyle", "quaternius_ue"}) {
        const ForeignTake take = foreign_take(canonical_walk(6), {.family = name, .arm_drop_deg = 40, .roll_seed = 2});
        EXPECT_THAT(suggest_map(take.character, name).bone_map,
                    ::testing::UnorderedElementsAreArray(shipped_family(name).bone_map));
    }
}

TEST(SuggestMap, NeedsNoNamesAndNoParticularAxes) {
    const BakedClip walk = canonical_walk(6);
    for (const Vec3& turn : {Vec3(0, 0, 0), Vec3(0, pi, 0), Vec3(0, pi / 2, 0), Vec3(pi / 2, 0, 0)}) {
        ForeignTake take =
            foreign_take(walk, {.arm_drop_deg = 30, .roll_seed = 5, .size = 90, .world_turn = rotation_of_turn(turn)});
        for (BoneIndex bone = 0; bone < take.character.skeleton.size(); ++bone) {
            take.character.skeleton.bones[bone].name = "n" + std::to_string(bone);
        }
        EXPECT_LT(worst_joint_error_mm(walk, retarget_foreign(take, suggest_map(take.character, "x")).result), 0.5)
            << turn;
    }
}

TEST(SuggestMap, SkipsTwistBonesInALimb) {
    const BakedClip walk = canonical_walk(6);
    const ForeignTake take = foreign_take(walk, {.has_extra_bones = true});
    EXPECT_LT(worst_limb_error_deg(walk, retarget_foreign(take, suggest_map(take.character, "x")).result), 0.05);
}

TEST(SuggestMap, LooksPastTheRigsOwnNameOnItsBones) {
    const Character rig = foreign_take(canonical_walk(2), {.prefix = "Hero_", .has_extra_bones = true}).character;
    EXPECT_THAT(suggest_map(rig, "hero").bone_map,
                ::testing::Contains(std::pair<std::string, std::string>("Hero_LeftArm", "upperarm_l")));
}

TEST(SuggestMap, RefusesARigThatIsNoBiped) {
    Character rope{.name = "rope"};
    for (BoneIndex bone = 0; bone < 9; ++bone) rope.skeleton.bones.push_back({"link", bone - 1, {Vec3::UnitY()}});
    EXPECT_THROW(suggest_map(rope, "x"), InputError);
}

TEST(BakedClip, KeepsTheRateOfKeysThatAnExporterThinned) {
    Clip clip{.tracks = {{.bone = 0}}};
    clip.tracks[0].translation = {
        Interpolation::linear, {1.0F / 24, 2.0F / 24, 7.0F / 24, 25.0F / 24}, std::vector<Vec3>(4, Vec3::Zero())};
    const BakedClip baked = bake_clip(canonical_skeleton(), clip);
    EXPECT_EQ(baked.frames(), 25);
    EXPECT_NEAR(baked.step_s, 1.0 / 24, 1e-6);
    clip.tracks[0].translation.times_s.back() = 1e6F;
    EXPECT_THROW(bake_clip(canonical_skeleton(), clip), InputError);
}

TEST(ClipProfile, GivesTempoTravelAndWhereTheEnergyIs) {
    BakedClip two_laps = canonical_walk(20);
    const std::vector<Pose> lap(two_laps.poses.begin() + 1, two_laps.poses.end());
    two_laps.poses.insert(two_laps.poses.end(), lap.begin(), lap.end());
    for (int frame = 0; frame < two_laps.frames(); ++frame) two_laps.poses[frame][0].translation.z() = 0.05F * frame;
    const ClipProfile profile = profile_clip(canonical_skeleton(), two_laps);
    EXPECT_NEAR(profile.cycles_per_min, 90, 0.1);
    EXPECT_NEAR(profile.travel_m, 2, 1e-3);
    EXPECT_NEAR(profile.rise_m, 0.02, 1e-3);
    std::map<std::string, float> energy;
    for (const RegionEnergy& region : profile.energy) energy[region.region] = region.speed_deg_per_s;
    EXPECT_GT(energy.at("leg_l"), 3 * energy.at("head"));
    EXPECT_NEAR(profile_clip(canonical_skeleton(), in_place(canonical_skeleton(), two_laps)).travel_m, 0, 1e-4);
    two_laps.poses.resize(9);
    EXPECT_EQ(profile_clip(canonical_skeleton(), two_laps).cycles_per_min, 0);
}

}  // namespace
}  // namespace fitgate::testing
