// Any clip on any humanoid.

#include "qa/io/asset_file.h"
#include "qa/io/installation.h"
#include "qa/io/rig_family_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/humanoid/recognition.h"
#include "qa/motion/range_of_motion.h"
#include "tests/support/limbs.h"
#include "tests/support/posed.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// Where a rig's joints are, by their canonical names, turned so that it stands facing +Z.
class Joints {
public:
    explicit Joints(const Character& character) : skeleton_(character.skeleton) {
        const RecognisedRig rig = recognise_rig(character, load_rig_families({}, canonical_skeleton()));
        EXPECT_EQ(rig.problem, "") << character.name;
        bones_ = map_bones(rig.family, skeleton_, canonical_skeleton()).sources;
        const std::vector<Affine> rest = rest_world_transforms(skeleton_);
        side_ = at(rest, "thigh_l").x() < at(rest, "thigh_r").x() ? -1 : 1;
    }

    Vec3 at(std::span<const Affine> world, const std::string& name) const {
        return world[bones_[canonical_bone(name)]].translation().cwiseProduct(Vec3(side_, 1, side_));
    }
    std::vector<Affine> in(const Clip& clip, float time_s) const {
        return sample_posture(skeleton_, clip, time_s).world;
    }

private:
    const Skeleton& skeleton_;
    std::vector<BoneIndex> bones_;
    float side_ = 1;
};

struct Likeness {
    float limb_deg = 0;
    float lean_deg = 0;
    float ankle_mm = 0;  ///< The lowest that an ankle gets, from its height at rest, on legs of 0.9 m.
    std::vector<std::string> notes;
};

Likeness played(const ClipFile& file, const Character& body) {
    Likeness likeness;
    const Playback playback = make_playlist(body, {&file, 1}, {}, likeness.notes).at(1);
    const Joints source(file.asset.character);
    const Joints result(body);
    const std::vector<Affine> rest = rest_world_transforms(body.skeleton);
    float lowest_m = std::numeric_limits<float>::max();
    for (const float time_s : playback.times_s) {
        const std::vector<Affine> wanted = source.in(file.asset.clips[0], time_s);
        const std::vector<Affine> found = result.in(playback.clip, time_s);
        for (const auto& [near, far] : limb_segments()) {
            likeness.limb_deg =
                std::max(likeness.limb_deg, angle_between_deg(source.at(wanted, far) - source.at(wanted, near),
                                                              result.at(found, far) - result.at(found, near)));
        }
        likeness.lean_deg = std::max(
            likeness.lean_deg, angle_between_deg(result.at(found, "Head") - result.at(found, "pelvis"), Vec3::UnitY()));
        lowest_m = std::min({lowest_m, result.at(found, "foot_l").y(), result.at(found, "foot_r").y()});
    }
    likeness.ankle_mm = 900 * (lowest_m - result.at(rest, "foot_l").y()) /
                        (result.at(rest, "thigh_l") - result.at(rest, "foot_l")).norm();
    return likeness;
}

void expect_to_walk(const Likeness& likeness, float within_deg) {
    EXPECT_LT(likeness.limb_deg, within_deg);
    EXPECT_LT(likeness.lean_deg, 20);
    EXPECT_LT(std::abs(likeness.ankle_mm), 30);
}

ClipFile clip_file_of(const ForeignTake& take) {
    return {{"take.glb", take.character, {take.clip}}};
}

TEST(AnyClip, PlaysOnTheRigOfEveryShippedFamily) {
    for (const Path& file : rig_family_files(fixtures_folder() / "rigs")) {
        const RigFamily family = read_rig_family(file, canonical_skeleton());
        SCOPED_TRACE(family.name);
        Character body = foreign_take(canonical_walk(2), {.family = family.name,
                                                          .prefix = family.is_generic ? "Hero_" : "",
                                                          .arm_drop_deg = 40,
                                                          .roll_seed = 5,
                                                          .size = 0.6F,
                                                          .has_extra_bones = true})
                             .character;
        for (const std::string& probe : family.probe_bones) {
            const bool is_mapped =
                std::ranges::count(family.bone_map, probe, &std::pair<std::string, std::string>::first) > 0;
            if (!is_mapped) body.skeleton.bones.push_back({"Hero_" + probe, 0});
        }
        const Likeness likeness = played(builtin_clip_file("walk"), body);
        expect_to_walk(likeness, 0.1F);
        EXPECT_THAT(likeness.notes, Contains(HasSubstr("to this rig (family " + family.name + ")")));
    }
}

TEST(AnyClip, PlaysOnARigWhoseNamesSayNothingOrThatFacesAway) {
    Character body = foreign_take(canonical_walk(2), {.roll_seed = 2, .world_turn = Quat(0, 0, 1, 0)}).character;
    for (BoneIndex bone = 0; bone < body.skeleton.size(); ++bone)
        body.skeleton.bones[bone].name = "n" + std::to_string(bone);
    const Likeness likeness = played(builtin_clip_file("walk"), body);
    expect_to_walk(likeness, 0.1F);
    EXPECT_THAT(likeness.notes, Contains(HasSubstr("mapped by its shape")));
}

TEST(AnyClip, KeepsTheFacingOfABodyWhoseShouldersAreFarBehindItsHips) {
    Character body = foreign_take(canonical_walk(2)).character;
    Skeleton& skeleton = body.skeleton;
    const BoneIndex spine = find_bone(skeleton, "Spine");
    skeleton.bones[spine].rest.translation +=
        rest_world_transforms(skeleton)[skeleton[spine].parent].linear().inverse() * Vec3(0, 0, -0.12F);
    body.parts[0].mesh.joints.resize(1);
    expect_to_walk(played(builtin_clip_file("walk"), body), 0.1F);
}

TEST(AnyClip, IsRetargetedBetweenRigsOfTheSameNamesOnlyIfTheirAxesDiffer) {
    const ClipFile walk = clip_file_of(foreign_take(canonical_walk(), {.roll_seed = 1}));
    const Likeness other_axes =
        played(walk, foreign_take(canonical_walk(2), {.arm_drop_deg = 40, .roll_seed = 2}).character);
    expect_to_walk(other_axes, 0.1F);
    EXPECT_THAT(other_axes.notes, Contains(HasSubstr("those names but other axes")));

    const Likeness other_bind_pose =
        played(walk, foreign_take(canonical_walk(2), {.arm_drop_deg = 40, .roll_seed = 1}).character);
    expect_to_walk(other_bind_pose, 0.1F);
    EXPECT_THAT(other_bind_pose.notes, IsEmpty());
}

TEST(AnyClip, ScalesTheHipsForASmallerBodyOfTheSameRig) {
    const Likeness likeness =
        played(clip_file_of(foreign_take(canonical_walk())), foreign_take(canonical_walk(2), {.size = 0.8F}).character);
    expect_to_walk(likeness, 0.1F);
    EXPECT_THAT(likeness.notes, ::testing::ElementsAre(HasSubstr("the hips' motion was scaled")));
}

TEST(AnyClip, KeepsTheFeetFlatWhenTheClipsFileRestsInMidStride) {
    ClipFile walk = builtin_clip_file("walk");
    const Character body = foreign_take(canonical_walk(2), {.roll_seed = 3}).character;
    std::vector<std::string> notes;
    const Clip wanted = make_playlist(body, {&walk, 1}, {}, notes).at(1).clip;
    Skeleton& saved = walk.asset.character.skeleton;
    const Pose stride = sample_pose(saved, walk.asset.clips[0], 0.65F);
    for (BoneIndex bone = 0; bone < saved.size(); ++bone) saved.bones[bone].rest = stride[bone];
    const Clip found = make_playlist(body, {&walk, 1}, {}, notes).at(1).clip;
    EXPECT_THAT(notes, Contains(HasSubstr("has no bind pose")));
    const Joints joints(body);
    for (const char* joint : {"ball_l", "ball_r", "foot_l", "foot_r"})
        EXPECT_NEAR(joints.at(joints.in(found, 0.3F), joint).y(), joints.at(joints.in(wanted, 0.3F), joint).y(), 0.01)
            << joint;
}

TEST(AnyClip, CarriesAFootThatHangsFromNoLeg) {
    Character body = foreign_take(canonical_walk(2)).character;
    const BoneIndex foot = find_bone(body.skeleton, "LeftFoot");
    body.skeleton.bones[foot].rest = decompose(rest_world_transforms(body.skeleton)[foot]);
    body.skeleton.bones[foot].parent = no_bone;
    expect_to_walk(played(builtin_clip_file("walk"), body), 0.1F);
}

TEST(AnyClip, GivesTwistBonesTheirShareAndLetsOthersRide) {
    Character body = foreign_take(canonical_walk(2)).character;
    Skeleton& skeleton = body.skeleton;
    const auto add = [&](const char* name, const char* parent, const char* towards, float share, const Vec3& aside_m) {
        skeleton.bones.push_back({name,
                                  find_bone(skeleton, parent),
                                  {share * skeleton[find_bone(skeleton, towards)].rest.translation + aside_m}});
        return skeleton.size() - 1;
    };
    const BoneIndex forearm_twist = add("a", "LeftForeArm", "LeftHand", 0.75F, Vec3::Zero());
    const BoneIndex shoulder_twist = add("arm_twist", "RightArm", "RightForeArm", 0.1F, Vec3::Zero());
    const BoneIndex ribbon = add("ribbon", "LeftForeArm", "LeftHand", 0.75F, Vec3(0.06F, 0, 0));
    BakedClip twisted{"Twist", 1, {rest_pose(canonical_skeleton())}};
    for (const char* bone : {"hand_l", "upperarm_r"})
        twisted.poses[0][canonical_bone(bone)].rotation *= Quat(Eigen::AngleAxisf(radians(60), Vec3::UnitY()));
    std::vector<std::string> notes;
    const ClipFile file{{"twist.glb", {"", canonical_skeleton()}, {to_keyed_clip(canonical_skeleton(), twisted)}}};
    const Pose pose = sample_pose(skeleton, make_playlist(body, {&file, 1}, {}, notes).at(1).clip, 0);
    const auto turn_deg = [&](BoneIndex bone) {
        return degrees(pose[bone].rotation.angularDistance(Quat::Identity()));
    };
    EXPECT_NEAR(turn_deg(forearm_twist), 45, 1);
    EXPECT_NEAR(turn_deg(shoulder_twist), 54, 1);
    EXPECT_NEAR(turn_deg(ribbon), 0, 0.1);
}

using AnyClipFiles = FilesTest;

TEST_F(AnyClipFiles, APrintedMapCanBeCorrectedAndPinned) {
    const std::string body =
        save("body.glb", foreign_take(canonical_walk(2), {.family = "biped", .prefix = "Bip01 "}).character);
    const std::string map = folder / "hero.json";
    ASSERT_EQ(run_fitgate({"suggest-map", "--src", body, "--out", map}).exit_code, 0);
    const auto pose = [&] {
        return run_fitgate({"pose", body, "--clips", "builtin:walk", "--rigs", map, "-o", folder / "a.obj"});
    };
    EXPECT_THAT(pose().err, HasSubstr("to this rig (family hero)"));

    ASSERT_EQ(run_fitgate({"suggest-map", "--src", body, "--out", folder / "twin.json"}).exit_code, 0);
    EXPECT_EQ(
        run_fitgate({"pose", body, "--clips", "builtin:walk", "--rigs", folder / "", "-o", folder / "a.obj"}).exit_code,
        0);

    RigFamily family = read_rig_family(map, canonical_skeleton());
    EXPECT_THAT(family.bone_map, Contains(std::pair<std::string, std::string>("Bip01 L Calf", "calf_l")));
    std::erase_if(family.bone_map, [](const auto& line) { return line.second == "calf_l"; });
    folder.write("hero.json", encode_rig_family(family));
    EXPECT_EQ(pose().exit_code, 2);
    EXPECT_THAT(pose().err, HasSubstr("Family hero finds no bone for calf_l"));
}

TEST(AnyClip, AVrmMapComesBeforeNamesAndAPinnedMapBeforeThat) {
    Character body = foreign_take(canonical_walk(2), {.family = "vrm"}).character;
    for (BoneIndex bone = 0; bone < body.skeleton.size(); ++bone)
        body.skeleton.bones[bone].humanoid = std::exchange(body.skeleton.bones[bone].name, "n" + std::to_string(bone));
    std::vector<RigFamily> families = load_rig_families({}, canonical_skeleton());
    const RecognisedRig by_map = recognise_rig(body, families);
    EXPECT_EQ(by_map.family.name, "vrm");
    families.push_back(pinned_copy(by_map.family, body.skeleton, "mine"));
    families.back().is_shipped = false;
    EXPECT_EQ(recognise_rig(body, families).family.name, "mine");
}

TEST_F(AnyClipFiles, WhatIsNoHumanoidIsRefusedAsSuch) {
    Character arm = limb_character({coarse_arm(), coarse_sleeve()});
    const Outcome outcome = check({save("arm.glb", arm), "--clips", "builtin:walk"});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("two arms, two legs and a head"), HasSubstr("--rigs")));
}

TEST_F(AnyClipFiles, ACheckAtRestSaysSoAndOffersTheRangeOfMotion) {
    const std::string arm = save("arm.glb", limb_character({coarse_arm(), coarse_sleeve()}), {elbow_bend(5)});
    EXPECT_THAT(check({arm}).err, AllOf(HasSubstr("Only the rest pose was checked"), HasSubstr("builtin:rom")));
    EXPECT_THAT(check({arm, "--clips", arm}).err, Not(HasSubstr("rest pose")));
}

TEST(RangeOfMotion, BendsEachJointAsFarAsItSaysAndIsNoPartOfAGlob) {
    const Character rig{"", canonical_skeleton()};
    const Joints joints(rig);
    std::map<std::string, float> bends_deg;
    for (const float time_s : frame_times(range_of_motion_clip(), 30)) {
        const MoveMoment moment = range_of_motion_at(time_s);
        const std::vector<Affine> world = joints.in(range_of_motion_clip(), time_s);
        const auto along = [&](const char* from, const char* to) -> Vec3 {
            return joints.at(world, to) - joints.at(world, from);
        };
        const std::map<std::string, float> measured_deg{
            {"the left knee bent", angle_between_deg(along("thigh_l", "calf_l"), along("calf_l", "foot_l"))},
            {"the right elbow bent",
             angle_between_deg(along("upperarm_r", "lowerarm_r"), along("lowerarm_r", "hand_r"))},
            {"the right arm raised sideways", angle_between_deg(along("upperarm_r", "lowerarm_r"), -Vec3::UnitY())}};
        if (!measured_deg.contains(moment.move)) continue;
        EXPECT_NEAR(measured_deg.at(moment.move), moment.angle_deg, 7) << moment.move;
        bends_deg[moment.move] = std::max(bends_deg[moment.move], moment.angle_deg);
    }
    EXPECT_NEAR(bends_deg["the left knee bent"], 125, 0.1);
    EXPECT_NEAR(bends_deg["the right elbow bent"], 130, 0.1);
    EXPECT_EQ(builtin_clip_file("*").asset.clips.size(), 6);
}

TEST(RangeOfMotion, ItsLeastRateReachesTheEndOfEveryMove) {
    const auto ends_deg = [](float fps) {
        std::map<std::string, long> ends;
        for (const float time_s : frame_times(range_of_motion_clip(), fps)) {
            const MoveMoment moment = range_of_motion_at(time_s);
            ends[moment.move] = std::max(ends[moment.move], std::lround(moment.angle_deg));
        }
        return ends;
    };
    EXPECT_EQ(ends_deg(range_of_motion_least_fps), ends_deg(30));
    EXPECT_NE(ends_deg(10), ends_deg(30));
}

TEST_F(AnyClipFiles, AFindingInTheRangeOfMotionNamesTheMove) {
    // An arm with a sleeve that does not bend, on a whole rig.
    Character dressed = foreign_take(canonical_walk(2), {.roll_seed = 4}).character;
    const std::vector<Affine> rest = rest_world_transforms(dressed.skeleton);
    const auto bone = [&](const char* name) { return find_bone(dressed.skeleton, name); };
    const Affine placed(Eigen::Translation3f(rest[bone("LeftForeArm")].translation() - Vec3(0.3F, arm_height_m, 0)));
    dressed.parts = {
        coarse_arm(),
        tube_part("sleeve", {.radius = constant_radius(0.09F), .rings = 11, .sides = 12, .only_bone = "upper"})};
    for (Part& part : dressed.parts) {
        part.mesh.joints.clear();
        for (const char* name : {"LeftShoulder", "LeftArm", "LeftForeArm", "LeftHand"})
            part.mesh.joints.push_back({bone(name), rest[bone(name)].inverse() * placed});
    }
    const Outcome outcome = check({save("dressed.glb", dressed), "--clips", "builtin:rom", "--gates", "poke"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("It starts with the left elbow bent (to 16|past 16)°"));
    EXPECT_THAT(outcome.err, Not(HasSubstr("right")));
}

TEST(AnyClip, RealWalksPlayOnEveryRealHumanoid) {
    SKIP_WITHOUT_CORPUS();
    const std::array walks{
        builtin_clip_file("walk"), read_clip_file(corpus_file("clips/Walk_Loop.glb")),
        read_clip_file(corpus_file("takes/ual/AnimationLibrary_Godot_Standard.gltf#Walk_Formal_Loop"))};
    for (const char* file :
         {"bodies/Superhero_Female_FullBody.fbx", "kaykit/Knight.glb", "makehuman/villager_woman.glb",
          "khronos/RiggedFigure/glTF-Binary/RiggedFigure.glb", "takes/legacy/Male_Casual.fbx"}) {
        for (const ClipFile& walk : walks) {
            SCOPED_TRACE(file + (" in " + walk.asset.file));
            expect_to_walk(played(walk, read_asset(corpus_file(file)).character), 2);
        }
    }
    const Outcome fox = run_fitgate({"pose", corpus_file("khronos/Fox/glTF-Binary/Fox.glb"), "--clips", "builtin:walk",
                                     "-o", ScratchFolder() / "a.obj"});
    EXPECT_EQ(fox.exit_code, 2);
}

}  // namespace
}  // namespace fitgate::testing
