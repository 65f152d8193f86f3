

#include "qa/analysis/deformation/strain.h"
#include "qa/generate/generator.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/traits.h"
#include "qa/motion/builtin_clips.h"
#include "tests/generate/cast.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Character body_in_file(const std::string& file) {
    Character body = read_asset(file).character;
    for (Part& part : body.parts) part.role = Role::skin;
    return body;
}

/// The arm, with the weights that `change` gives for a point, where it gives any.
Character repainted_arm(const std::function<std::vector<Influence>(const Vec3&)>& change) {
    const Part original = arm_part();
    Part part = original;
    part.mesh.influences.clear();
    part.mesh.influence_starts = {0};
    for (std::size_t vertex = 0; vertex < part.mesh.positions.size(); ++vertex) {
        if (!append_influences(part.mesh, change(part.mesh.positions[vertex])))
            append_influences(part.mesh, original.mesh.influences_of(vertex));
    }
    return limb_character({part});
}

/// The arm as it reads back from a GLB in which its first vertex has this weight.
Character arm_saved_with_weight(float weight) {
    Character arm = limb_character({arm_part()});
    arm.parts[0].mesh.influences[0].weight = weight;
    return body_in_file(ScratchFolder().write("arm.glb", encode_glb(arm)));
}

Clip forearm_twist(float angle_deg) {
    Clip clip = elbow_bend(0);
    clip.tracks[0].rotation.values[1] = Eigen::AngleAxisf(radians(angle_deg), Vec3::UnitX());
    return clip;
}

TEST(SkinGate, FindsWeightsThatAreMissingOrDoNotAddUpInTheFile) {
    EXPECT_THAT(codes_of(run_gate("skin", arm_saved_with_weight(0))[0]), ElementsAre("skin.unweighted"));
    EXPECT_THAT(codes_of(run_gate("skin", arm_saved_with_weight(0.9F))[0]), ElementsAre("skin.unnormalised"));
    EXPECT_EQ(run_gate("skin", arm_saved_with_weight(0.99F))[0].status, Status::pass);
}

TEST(SkinGate, AFileThatIsSavedAgainHasLostItsBadSums) {
    const std::string saved = encode_glb(arm_saved_with_weight(0.5F));
    EXPECT_EQ(run_gate("skin", body_in_file(ScratchFolder().write("arm.glb", saved)))[0].status, Status::pass);
}

TEST(SkinGate, NamesAFarBoneUnlessItsWeightIsATrace) {
    const auto with_hand_at_shoulder = [](float weight) {
        return run_gate(
            "skin", repainted_arm([=](const Vec3& at) {
                return at.x() < 0.02F ? std::vector<Influence>{{1, 1 - weight}, {3, weight}} : std::vector<Influence>();
            }))[0];
    };
    ASSERT_THAT(codes_of(with_hand_at_shoulder(0.1F)), ElementsAre("skin.far-weight"));
    EXPECT_EQ(with_hand_at_shoulder(0.1F).findings[0].bone, "hand");
    EXPECT_EQ(with_hand_at_shoulder(0.03F).status, Status::pass);
}

TEST(SkinGate, FindsAVertexThatIsLeftBehind) {
    const Character spiked = repainted_arm([](const Vec3& at) {
        return std::abs(at.x() - 0.45F) < 0.001F && at.z() > 0.0499F ? std::vector<Influence>{{1, 1}}
                                                                     : std::vector<Influence>();
    });
    EXPECT_THAT(codes_of(run_gate("skin", spiked, elbow_bend(80))[1]), ElementsAre("skin.stretched"));
    EXPECT_EQ(run_gate("skin", limb_character({arm_part()}), elbow_bend(80))[1].status, Status::pass);
}

TEST(SkinGate, FindsSkinThatTurnsInsideOutButNotTheFoldOfAnElbow) {
    // The forearm slides back past the elbow and to one side, so the band between the two runs backwards, in the open.
    Clip slide = elbow_bend(0);
    slide.tracks[0].translation = {Interpolation::linear, {0, 1}, {Vec3(0.3F, 0, 0), Vec3(0.05F, 0.2F, 0)}};
    EXPECT_THAT(codes_of(run_gate("skin", limb_character({arm_part()}), slide)[1]),
                ::testing::Contains("skin.flipped"));
    EXPECT_EQ(run_gate("skin", limb_character({arm_part()}), elbow_bend(140))[1].status, Status::pass);
}

TEST(SkinGate, FindsAWrungJointButNotAMildTwist) {
    const CaseResult wrung = run_gate("skin", limb_character({arm_part()}), forearm_twist(160))[1];
    ASSERT_THAT(codes_of(wrung), ElementsAre("skin.collapsed-joint"));
    EXPECT_EQ(wrung.findings[0].bone, "lower");
    EXPECT_EQ(run_gate("skin", limb_character({arm_part()}), forearm_twist(100))[1].status, Status::pass);
}

TEST(SkinGate, GirthIsWhatThePosedBandMeasures) {
    const Character arm = limb_character({arm_part(constant_radius(arm_radius_m), 281, 48)});
    const Fitting fitting(arm);
    const Strain::Band band = Strain(fitting, 0, rest_world_transforms(arm.skeleton), 0).bands().at(0);
    for (const float angle_deg : {40.0F, 100.0F, 150.0F}) {
        const Posture posture = sample_posture(arm.skeleton, forearm_twist(angle_deg), 5 / 30.0F);
        Frame frame(fitting);
        frame.pose(posture);
        float sum_m2 = 0;
        for (const std::uint32_t triangle : band.triangles)
            sum_m2 += (centre_of(frame.wall(0).corners(triangle)).tail<2>() - Vec2(arm_height_m, 0)).squaredNorm();
        BoneTurns turns;
        for (const Affine& bone : posture.world) turns.emplace_back(bone.linear());
        EXPECT_NEAR(band.girth(turns), std::sqrt(sum_m2 / band.triangles.size()) / arm_radius_m, 0.02) << angle_deg;
    }
}

TEST(SkinGate, TellsOfAutomaticWeightsButNotOfAuthoredOnes) {
    const auto notes = [](const std::string& weighting) {
        Part arm = arm_part();
        arm.declared.traits[weighting_trait] = weighting;
        return codes_of(run_gate("skin", limb_character({arm}))[0], Severity::info);
    };
    EXPECT_THAT(notes("heat"), ElementsAre("skin.automatic-weights"));
    EXPECT_THAT(notes("authored"), IsEmpty());
}

TEST(SkinGate, SkipsWhatHasNoWeights) {
    Part statue = arm_part();
    bind_rigidly(statue.mesh, {0});
    EXPECT_EQ(run_gate("skin", limb_character({statue}))[0].status, Status::skipped);
}

TEST(SkinGate, IsQuietOnRobesCapesAndHair) {
    for (std::size_t i = 0; i < cast_configs().size(); i += 9) {
        const Character character = build_character(cast_configs()[i]);
        const Clip run =
            bind_clip(builtin_clips()[2], canonical_skeleton(), character.skeleton, Proportions::from_body);
        for (const CaseResult& result : run_gate("skin", character, run))
            EXPECT_EQ(result.status, Status::pass) << result.id();
    }
}

TEST(SkinGate, PassesARealBodyAndFindsTheElbowThatARealClipWrings) {
    SKIP_WITHOUT_CORPUS();
    const Character body = body_in_file(corpus_file("bodies/Superhero_Female_FullBody.gltf"));
    const auto through = [&](const std::string& name) {
        const Asset asset = read_asset(corpus_file("clips/" + name + ".glb"));
        return run_gate("skin", body,
                        bind_clip(asset.clips[0], asset.character.skeleton, body.skeleton, Proportions::from_clip));
    };
    for (const CaseResult& result : through("Roll")) EXPECT_THAT(result.findings, IsEmpty());
    EXPECT_THAT(codes_of(through("Sword_Attack")[1]), ElementsAre("skin.collapsed-joint"));
}

}  // namespace
}  // namespace fitgate::testing
