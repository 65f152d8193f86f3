#include "qa/autoskin/autoskin.h"

#include <random>

#include "qa/autoskin/decimate.h"
#include "qa/generate/generator.h"
#include "qa/geometry/mesh_transform.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/io/obj_writer.h"
#include "qa/io/rig_family_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/traits.h"
#include "qa/motion/builtin_clips.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

const Character& rigged_figure() {
    static const Character figure = build_character({});
    return figure;
}

/// As it stands in the posture, without its bones.
Character stripped(Character character, const Posture& posture, const Affine& place = Affine::Identity()) {
    for (Part& part : character.parts) {
        bake_to_world(part.mesh, posture.world);
        transform_mesh(part.mesh, place);
        bind_rigidly(part.mesh, {0});
        part.declared = {};
    }
    character.skeleton = {{{"scan", no_bone, {}, false}}};
    return character;
}

Character raw_figure(const Affine& place = Affine::Identity()) {
    return stripped(rigged_figure(), rest_posture(rigged_figure().skeleton), place);
}

AutoskinOptions onto_rig_of(const Character& character) {
    return {.rig = character.skeleton, .rig_stature = stature_of_body(character)};
}

/// The mean distance between two versions of one mesh, over eight moments of a clip on the canonical rig.
float mean_apart_mm(const Character& a, const Character& b, const Clip& clip = builtin_clips()[1],
                    const Skeleton& made_for = canonical_skeleton()) {
    double sum_m = 0;
    double count = 0;
    for (int step = 0; step < 8; ++step) {
        const auto posture = [&](const Character& character) {
            return sample_posture(character.skeleton,
                                  bind_clip(clip, made_for, character.skeleton, Proportions::from_body), step / 7.0F);
        };
        for (std::size_t part = 0; part < a.parts.size(); ++part) {
            const std::vector<Vec3> of_a = skin_mesh(a.parts[part].mesh, posture(a));
            const std::vector<Vec3> of_b = skin_mesh(b.parts.at(part).mesh, posture(b));
            for (std::size_t i = 0; i < of_a.size(); ++i, ++count) sum_m += (of_a[i] - of_b.at(i)).norm();
        }
    }
    return static_cast<float>(sum_m / count) * mm_per_m;
}

/// The most weight that a vertex of the left shin gives to the right leg.
float bleed_between_legs(const Character& character) {
    float most = 0;
    for (const Part& part : character.parts) {
        for (std::size_t vertex = 0; vertex < part.mesh.positions.size(); ++vertex) {
            const Vec3& at = part.mesh.positions[vertex];
            for (const Influence& influence : part.mesh.influences_of(vertex)) {
                if (at.x() > 0 && at.y() < 0.5F &&
                    character.skeleton[part.mesh.joints[influence.joint].bone].name.ends_with("_r"))
                    most = std::max(most, influence.weight);
            }
        }
    }
    return most;
}

TEST(Autoskin, HeatDoesNotBleedBetweenLegsAsNearestBonesDo) {
    AutoskinOptions options = onto_rig_of(rigged_figure());
    const Autoskinned heat = autoskin(raw_figure(), options);
    options.weighting = Weighting::nearest;
    EXPECT_EQ(heat.joints, "kept");
    EXPECT_EQ(bleed_between_legs(heat.character), 0);
    EXPECT_GT(bleed_between_legs(autoskin(raw_figure(), options).character), 0.01);
    EXPECT_LT(mean_apart_mm(heat.character, rigged_figure()), 5);
}

TEST(Autoskin, HolesAndLoosePiecesChangeLittle) {
    const Character whole = autoskin(raw_figure(), onto_rig_of(rigged_figure())).character;
    Character broken = raw_figure();
    std::mt19937 random(7);
    for (Part& part : broken.parts) {
        std::erase_if(part.mesh.triangles, [&](const Triangle&) { return random() % 12 == 0; });
        for (Triangle& triangle : part.mesh.triangles) std::swap(triangle[0], triangle[random() % 2]);
        transform_mesh(part.mesh, Affine(Eigen::Translation3f(0, 0, 1e-4F * static_cast<float>(random() % 9))));
    }
    EXPECT_LT(mean_apart_mm(autoskin(broken, onto_rig_of(rigged_figure())).character, whole), 2.5);
}

TEST(Autoskin, StandsUpAFigureOfAnyUnitAxisAndPlace) {
    const Character usual = autoskin(raw_figure(), onto_rig_of(rigged_figure())).character;
    const auto about = [](float angle_deg, const Vec3& axis) {
        return Affine(Eigen::AngleAxisf(radians(angle_deg), axis));
    };
    for (const Affine& turn : {about(90, Vec3::UnitX()), about(180, Vec3::UnitY()), about(140, Vec3::UnitY()),
                               about(180, Vec3::UnitZ()), about(-90, Vec3::UnitZ())}) {
        const Autoskinned stood =
            autoskin(raw_figure(Eigen::Translation3f(300, -20, 50) * turn * Eigen::Scaling(100.0F)),
                     onto_rig_of(rigged_figure()));
        EXPECT_NEAR(stood.scale, 0.01, 1e-4);
        EXPECT_LT(mean_apart_mm(stood.character, usual), 5) << turn.matrix();
    }
}

TEST(Autoskin, FindsTheJointsOfAFigureInAnAPose) {
    const Skeleton& own = rigged_figure().skeleton;
    Pose pose = rest_pose(own);
    for (const auto& [name, angle_deg] : {std::pair{"upperarm_l", -45.0F}, {"upperarm_r", 45.0F}}) {
        const BoneIndex bone = find_bone(own, name);
        const Vec3 forward = rest_world_transforms(own)[bone].linear().inverse() * Vec3::UnitZ();
        pose[bone].rotation *= Quat(Eigen::AngleAxisf(radians(angle_deg), forward.normalized()));
    }
    const Posture lowered{world_transforms(own, pose), {}};
    const Autoskinned fitted = autoskin(stripped(rigged_figure(), lowered),
                                        {.rig = canonical_skeleton(), .rig_stature = stature_of_body(rigged_figure())});
    EXPECT_EQ(fitted.joints, "fitted");
    const std::vector<Affine> found = rest_world_transforms(fitted.character.skeleton);
    for (const char* name : {"upperarm_l", "lowerarm_r", "hand_l", "thigh_r", "calf_l", "foot_r"}) {
        const BoneIndex bone = find_bone(own, name);
        EXPECT_LT((found[bone].translation() - lowered.world[bone].translation()).norm(), 0.05) << name;
    }
    EXPECT_LT(mean_apart_mm(fitted.character, rigged_figure()), 30);
}

TEST(Autoskin, KeepsAuthoredWeightsUnderMixamoNames) {
    const RigFamily family = read_rig_family("fixtures/rigs/mixamo.json", canonical_skeleton());
    Character renamed = rigged_figure();
    for (const auto& [theirs, ours] : family.bone_map)
        renamed.skeleton.bones[find_bone(rigged_figure().skeleton, ours)].name = "mixamorig:" + theirs;
    renamed.skeleton.bones[0].rest.scale *= 100;
    AutoskinOptions options = onto_rig_of(rigged_figure());
    options.rig = canonical_skeleton();
    options.families = {family};
    const Autoskinned kept = autoskin(renamed, options);
    EXPECT_EQ(kept.family, "mixamo");
    EXPECT_EQ(kept.character.parts[0].declared.traits.at(weighting_trait), "authored");
    EXPECT_EQ(joint_names(kept.character.skeleton), joint_names(canonical_skeleton()));
    EXPECT_LT(mean_apart_mm(kept.character, rigged_figure()), 1);
}

TEST(Autoskin, RefusesARigWhoseHipsAreNamedLikeAControl) {
    AutoskinOptions options = onto_rig_of(rigged_figure());
    options.rig.bones[find_bone(options.rig, "pelvis")].name = "hips_ctrl";
    for (const Weighting weighting : {Weighting::heat, Weighting::nearest}) {
        options.weighting = weighting;
        EXPECT_THAT([&] { autoskin(raw_figure(), options); },
                    ::testing::ThrowsMessage<InputError>(HasSubstr("hips_ctrl")));
    }
}

TEST(Autoskin, SaysThatAuthoredWeightsNeedARigWithCanonicalNames) {
    AutoskinOptions options = onto_rig_of(rigged_figure());
    options.rig.bones[find_bone(options.rig, "hand_l")].name = "paw";
    options.weighting = Weighting::authored;
    EXPECT_THAT([&] { autoskin(rigged_figure(), options); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("canonical bone names")));
}

TEST(Decimate, MeetsTheBudgetAndKeepsTheShapeEvenOfLooseFaces) {
    for (const bool is_loose : {false, true}) {
        std::vector<Part> parts{tube_part("tube", {constant_radius(0.05F), 0, 0.7F, 200, 100})};
        Mesh& mesh = parts[0].mesh;
        if (is_loose) {
            // Every face is an island of its own in UV space.
            std::vector<Vec3> corners;
            for (Triangle& triangle : mesh.triangles) {
                for (std::uint32_t& vertex : triangle) {
                    corners.push_back(mesh.positions[vertex]);
                    vertex = corners.size() - 1;
                    mesh.uvs.emplace_back(vertex, 0);
                }
            }
            mesh.positions = corners;
            bind_rigidly(mesh, {0});
        }
        EXPECT_EQ(decimate(parts, 2000).crossed_seams, is_loose);
        EXPECT_THAT(mesh.triangles.size(), ::testing::AllOf(::testing::Le(2000), ::testing::Gt(1800)));
        for (const Triangle& triangle : mesh.triangles)
            ASSERT_NEAR((centre_of(corners_of(mesh.positions, triangle)).tail<2>() - Vec2(arm_height_m, 0)).norm(),
                        0.05, 0.002);
    }
}

TEST(AutoskinCommand, WritesAGlbThatPlaysTheClipsAndSaysItsWeightsAreAutomatic) {
    const ScratchFolder folder;
    const std::string obj =
        folder.write("scan.obj", encode_posed_obj(rigged_figure(), rest_posture(rigged_figure().skeleton)));
    const std::string glb = folder / "hero.glb";
    const Outcome made = run_fitgate({"autoskin", obj, "-o", glb, "--triangles", "1200", "--builtin-clips", "--json"});
    ASSERT_EQ(made.exit_code, 0) << made.err;
    EXPECT_THAT(nlohmann::ordered_json::parse(made.out).dump(), HasSubstr(R"("weights":"heat","automatic":true)"));
    EXPECT_THAT(made.err, HasSubstr("The weights are automatic"));
    const Asset asset = read_asset(glb);
    EXPECT_LE(triangle_count(asset.character), 1200);
    EXPECT_THAT(asset.warnings, ::testing::IsEmpty());  // It would warn of a fifth influence.
    const Outcome checked = run_fitgate(
        {"check", glb, "--clips", glb + "#walk", "--gates", "skin", "--no-images", "--out", folder / "out"});
    EXPECT_EQ(checked.exit_code, 0) << checked.out;
    EXPECT_THAT(read_file(folder / "out/results.json"), HasSubstr("skin.automatic-weights"));

    ASSERT_EQ(
        run_fitgate({"autoskin", obj, "-o", folder / "again.glb", "--triangles", "1200", "--builtin-clips"}).exit_code,
        0);
    EXPECT_TRUE(read_file(glb) == read_file(folder / "again.glb"));
}

TEST(AutoskinCommand, RefusesWhatIsNoFigureAndWritesNothing) {
    const ScratchFolder folder;
    const std::string flat = folder.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const std::string lump =
        folder.write("lump.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n");
    const auto refusal = [&](std::vector<std::string> words) {
        words.insert(words.end(), {"-o", folder / "out.glb"});
        const Outcome outcome = run_fitgate(words);
        EXPECT_EQ(outcome.exit_code, 2);
        return outcome.err;
    };
    EXPECT_THAT(refusal({"autoskin", flat}), HasSubstr("flat.obj: the mesh is flat"));
    EXPECT_THAT(refusal({"autoskin", lump}), HasSubstr("no two arms"));
    EXPECT_THAT(refusal({"autoskin", lump, "--weights", "authored"}), HasSubstr("no weights that can be kept"));
    EXPECT_THAT(refusal({"autoskin", lump, "--rig", flat}), HasSubstr("no upright skeleton"));
    EXPECT_THAT(refusal({"autoskin", lump, "--up", "z", "--forward", "-z"}), HasSubstr("same axis"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out.glb"));
}

TEST(Autoskin, ComesNearTheArtistOnRealBodies) {
    SKIP_WITHOUT_CORPUS();
    const Asset walk = read_asset(corpus_file("clips/Walk_Loop.glb"));
    for (const char* name : {"bodies/Superhero_Male_FullBody.gltf", "bodies/Superhero_Female_FullBody.gltf"}) {
        const Character artist = read_asset(corpus_file(name)).character;
        const Character ours = autoskin(stripped(artist, rest_posture(artist.skeleton)), onto_rig_of(artist)).character;
        EXPECT_LT(mean_apart_mm(ours, artist, walk.clips[0], walk.character.skeleton), 3.5) << name;
    }
}

}  // namespace
}  // namespace fitgate::testing
