#include "qa/motion/springs.h"

#include <fmt/format.h>

#include "tests/support/limbs.h"
#include "tests/support/posed.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// The forearm swings. Returns where its tail is, from the elbow.
Vec3 swung_tail_m(const SpringBone& settings, const Clip& clip, float time_s, std::vector<Collider> colliders = {},
                  BoneIndex centre = no_bone) {
    Skeleton skeleton = arm_skeleton();
    skeleton.colliders = std::move(colliders);
    add_spring_chain({"arm", {settings}, std::vector<std::uint32_t>(skeleton.colliders.size(), 0), centre}, skeleton);
    return sample_posture(skeleton, with_springs_baked(skeleton, clip), time_s).world[2].linear() * settings.tail;
}

Clip root_moved(const Vec3& to_m) {
    return {"Move", {{0, {Interpolation::linear, {0, 0.2F, 3}, {Vec3::Zero(), to_m, to_m}}}}};
}

TEST(Springs, HaveSettledBetweenStiffnessAndGravityWhenTheClipStarts) {
    const SpringBone settings{.bone = 2, .tail = {0.25F, 0, 0}, .stiffness = 2, .gravity = {0, -1.5F, 0}};
    EXPECT_LT((swung_tail_m(settings, root_moved(Vec3::Zero()), 0) - Vec3(0.2F, -0.15F, 0)).norm(), 1e-5);
}

TEST(Springs, LagBehindMotionUnlessItIsTheirCentres) {
    const SpringBone settings{.bone = 2, .tail = {0.25F, 0, 0}};
    const Clip jump = root_moved({0, 0.3F, 0});
    EXPECT_LT(swung_tail_m(settings, jump, 0.2F).y(), -0.05);
    EXPECT_NEAR(swung_tail_m(settings, jump, 3).y(), 0, 1e-4);
    EXPECT_NEAR(swung_tail_m(settings, jump, 0.2F, {}, 0).y(), 0, 1e-4);
}

TEST(Springs, RestOnEachShapeOfColliderAtTheirOwnRadius) {
    const SpringBone settings{.bone = 2, .tail = {0.25F, 0, 0}, .gravity = {0, -1, 0}, .radius_m = 0.01F};
    const Affine upper = rest_world_transforms(arm_skeleton())[1];
    const Vec3 under(0.55F, -0.1F, 0);
    for (const Collider& collider : std::vector<Collider>{
             {"sphere", 1, Collider::Shape::capsule, under, under, 0.05F},
             {"capsule", 1, Collider::Shape::capsule, under - Vec3::UnitZ(), under + Vec3::UnitZ(), 0.05F},
             {"plane", 1, Collider::Shape::plane, under, under + Vec3::UnitY()},
             {"inside", 1, Collider::Shape::inside_of_capsule, Vec3::Zero(), Vec3::UnitX(), 0.05F}}) {
        const Vec3 tail_m =
            upper * (Vec3(0.3F, 0, 0) + swung_tail_m(settings, root_moved(Vec3::Zero()), 1, {collider}));
        EXPECT_NEAR(clearance_m(collider, upper, tail_m), 0.01, 0.002) << collider.name;
        EXPECT_GT(tail_m.y(), arm_height_m - 0.1F) << collider.name;
    }
}

/// A cuff hangs by its top edge from a spring, and sinks into the forearm unless a collider holds it up.
class SwingingCuff : public FilesTest {
protected:
    SwingingCuff() {
        add_own_bone(dressed, {"cuff", 2, {Vec3(0.02F, 0.06F, 0)}}, [](const Vec3&) { return true; });
        dressed.skeleton.bones.push_back({"cuff_tip", 4, {Vec3(0.23F, 0, 0)}});
    }

    std::string vrm(float radius_m, const std::vector<int>& groups = {0}) const {
        return save("cuff.vrm", dressed, {}, [&](nlohmann::json& gltf) {
            nlohmann::json& said = gltf["extensions"]["VRMC_springBone"] = R"({
                "colliders": [{"node": 2, "shape": {"capsule": {"offset": [0, 0, 0], "tail": [0.3, 0, 0]}}}],
                "colliderGroups": [{"colliders": [0]}],
                "springs": [{"name": "flap", "joints": [{"node": 4, "gravityPower": 0.15}, {"node": 5}]}]})"_json;
            said["colliders"][0]["shape"]["capsule"]["radius"] = radius_m;
            said["springs"][0]["colliderGroups"] = groups;
        });
    }
    static std::string declared(float radius_m, const char* root = "cuff") {
        return fmt::format(R"({{"colliders": {{"forearm": {{"bone": "lower", "tail_m": [0.3, 0, 0], "radius_m": {}}}}},
                               "chains": {{"flap": {{"roots": "{}", "gravity": 0.15, "colliders": "forearm"}}}}}})",
                           radius_m, root);
    }
    Outcome played(const std::string& file, const std::string& flag = "--jobs=1") const {
        return check({file, "--clips", clip, "--gates", "poke", flag});
    }

    Character dressed =
        limb_character({coarse_arm(), tube_part("sleeve", {constant_radius(0.06F), 0.32F, 0.55F, 12, 12})});
    std::string clip = save("bend.glb", limb_character({}), {elbow_bend(1)});
};

TEST_F(SwingingCuff, PassesOnAColliderOfTheRightSizeAndSaysThatItSwung) {
    const Outcome outcome = played(vrm(0.06F));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("Spring bones (1) were simulated"));
}

TEST_F(SwingingCuff, AFailureNamesTheColliderOrChainToChange) {
    const Outcome small = played(vrm(0.035F));
    EXPECT_EQ(small.exit_code, 1);
    EXPECT_THAT(small.err, ::testing::Not(HasSubstr("weights")));
    EXPECT_THAT(small.out, HasSubstr(R"(chain \"flap\". Enlarge the collider \"colliders[0]\" on lower, now 35 mm)"));
    EXPECT_THAT(played(vrm(0.06F, {})).out, HasSubstr(R"(Add the collider \"colliders[0]\" on lower to that chain)"));
    EXPECT_THAT(played(vrm(0, {})).out, HasSubstr("Give the chain a collider on lower"));
}

TEST_F(SwingingCuff, AFlagTurnsThemOffAndSaysSo) {
    const Outcome outcome = played(vrm(0.035F), "--no-springs");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.err, HasSubstr("were not simulated"));
}

TEST_F(SwingingCuff, GivesTheSameBytesOnAnyNumberOfThreads) {
    clip = save("fling.glb", limb_character({}), {elbow_bend(60)});
    const std::string alone = played(vrm(0.035F)).out;
    EXPECT_THAT(alone, HasSubstr("skin-through-cloth"));
    EXPECT_EQ(played(vrm(0.035F), "--jobs=5").out, alone);
}

TEST_F(SwingingCuff, AGarmentsFileBringsItsSpringsAndColliders) {
    const Points in_one_file = posed_points({{vrm(0.035F)}, {clip}}, "sleeve", 0.1F);
    dressed.parts.erase(dressed.parts.begin());
    const std::vector files{save("body.glb", limb_character({coarse_arm()})), vrm(0.035F)};
    EXPECT_LT(apart_mm(posed_points({files, {clip}}, "sleeve", 0.1F), in_one_file), 0.01);
}

TEST_F(SwingingCuff, ASidecarDeclaresTheSameForAGlb) {
    const std::string glb = save("plain.glb", dressed);
    const Points swung = posed_points({{vrm(0.035F)}, {clip}}, "sleeve", 0.1F);
    EXPECT_GT(apart_mm(posed_points({{glb}, {clip}}, "sleeve", 0.1F), swung), 20);
    folder.write("plain.springs.json", declared(0.035F));
    EXPECT_LT(apart_mm(posed_points({{glb}, {clip}}, "sleeve", 0.1F), swung), 0.01);

    folder.write("plain.springs.json", declared(0.035F, "cufff"));
    EXPECT_THAT(played(glb).err,
                AllOf(HasSubstr("plain.springs.json"), HasSubstr("roots"), HasSubstr("nearest: \"cuff\"")));
}

TEST_F(SwingingCuff, ASuiteDeclaresThemOrTurnsThemOffAndItsCacheKnows) {
    save("plain.glb", dressed);
    vrm(0.035F);
    const auto run = [&](const char* body, const std::string& springs) {
        const std::string suite =
            folder.write("suite.json", fmt::format(R"({{"gates": "poke", "clips": "bend.glb", "springs": {},
                                          "subjects": {{"kind": "files", "body": "{}"}}}})",
                                                   springs, body));
        return run_fitgate({"run", suite, "--no-images", "--cache", folder / "cache", "--out", folder / "out"})
            .exit_code;
    };
    EXPECT_EQ(run("plain.glb", declared(0.06F)), 0);
    EXPECT_EQ(run("plain.glb", declared(0.035F)), 1);
    for (const float radius_m : {0.06F, 0.035F}) {
        folder.write("shared.json", declared(radius_m));
        EXPECT_EQ(run("plain.glb", "\"shared.json\""), radius_m < 0.05F ? 1 : 0);
        folder.write("plain.springs.json", declared(radius_m));
        EXPECT_EQ(run("plain.glb", "true"), radius_m < 0.05F ? 1 : 0);
        std::filesystem::remove(folder / "plain.springs.json");
    }
    EXPECT_EQ(run("cuff.vrm", "true"), 1);
    EXPECT_EQ(run("cuff.vrm", "false"), 0);
}

}  // namespace
}  // namespace fitgate::testing
