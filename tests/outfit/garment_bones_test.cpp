// Garments whose rigs are not quite the body's.

#include "tests/support/limbs.h"
#include "tests/support/mesh_edit.h"
#include "tests/support/posed.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class GarmentBones : public FilesTest {
protected:
    static constexpr float bent_s = 5 / 30.0F;

    /// All of it hangs on a bone that the body lacks.
    static Character on_a_cuff(const std::string& name, BoneIndex parent, float radius_m = 0.06F) {
        Character garment = limb_character({coarse_sleeve(name, radius_m)});
        add_own_bone(garment, {"cuff", parent, {Vec3(0.1F, 0, 0)}}, [](const Vec3&) { return true; });
        return garment;
    }
    static Clip cuff_lifted() {
        return {"Lift", {{4, {Interpolation::linear, {0, 1}, {Vec3(0.1F, 0, 0), Vec3(0.1F, 0.2F, 0)}}}}};
    }
    static Affine lift() { return Affine(Eigen::Translation3f(0, 0.2F, 0)); }
    static Affine about_elbow() {
        const Eigen::Translation3f elbow(0.3F, arm_height_m, 0);
        return elbow * Eigen::AngleAxisf(radians(40), Vec3::UnitZ()) * elbow.inverse();
    }

    /// Body and sleeve in one file, each on a copy of the armature.
    static Character on_two_armatures() {
        Character dressed = limb_character({coarse_arm(), coarse_sleeve()});
        for (Bone bone : arm_skeleton().bones) {
            if (bone.parent != no_bone) bone.parent += 4;
            dressed.skeleton.bones.push_back(bone);
        }
        for (Joint& joint : dressed.parts[1].mesh.joints) joint.bone += 4;
        return dressed;
    }

    std::string body = save("body.glb", limb_character({coarse_arm()}));
    std::string plain = save("plain.glb", limb_character({coarse_sleeve()}));
    std::string bend = save("bend.glb", limb_character({}), {elbow_bend(40)});
    Points at_rest = coarse_sleeve().mesh.positions;
};

TEST_F(GarmentBones, AGarmentsOwnBoneFollowsItsParent) {
    const std::string cuff = save("cuff.glb", on_a_cuff("sleeve", 2));
    EXPECT_LT(apart_mm(posed_points({{body, cuff}, {bend}}, "sleeve", bent_s), moved(at_rest, about_elbow())), 0.01);
}

TEST_F(GarmentBones, AClipsTracksForItArePlayed) {
    const std::string cuff = save("cuff.glb", on_a_cuff("sleeve", 2));
    const std::string clip = save("lift.glb", {"", on_a_cuff("", 2).skeleton}, {cuff_lifted()});
    EXPECT_LT(apart_mm(posed_points({{body, cuff}, {clip}}, "sleeve", 1), moved(at_rest, lift())), 0.01);
    EXPECT_THAT(check({body, cuff, "--clips", clip}).err, Not(HasSubstr("not played")));
}

TEST_F(GarmentBones, TwoGarmentsMayUseOneName) {
    const std::vector files{body, save("inner.glb", on_a_cuff("inner", 2), {cuff_lifted()}),
                            save("outer.glb", on_a_cuff("outer", 1, 0.07F))};
    const Points outer_at_rest = coarse_sleeve("", 0.07F).mesh.positions;
    EXPECT_LT(apart_mm(posed_points({files, {bend}}, "inner", bent_s), moved(at_rest, about_elbow())), 0.01);
    EXPECT_LT(apart_mm(posed_points({files, {bend}}, "outer", bent_s), outer_at_rest), 0.01);
    // The clip in one garment's file is for that garment.
    EXPECT_LT(apart_mm(posed_points({files, {files[1]}}, "inner", 1), moved(at_rest, lift())), 0.01);
    EXPECT_LT(apart_mm(posed_points({files, {files[1]}}, "outer", 1), outer_at_rest), 0.01);
}

TEST_F(GarmentBones, VerticesOnABoneThatNothingMovesFailAndNameIt) {
    const auto checked = [&](BoneIndex parent) {
        Character garment = limb_character({sleeve_part()});
        add_own_bone(garment, {"leftover", parent, {}},
                     [](const Vec3& at_m) { return (at_m - Vec3(0.45F, arm_height_m + 0.06F, 0)).norm() < 0.012F; });
        return check({body, save("spike.glb", garment), "--clips", bend});
    };
    const Outcome left_behind = checked(no_bone);
    EXPECT_EQ(left_behind.exit_code, 1);
    EXPECT_THAT(left_behind.out, HasSubstr("leftover"));
    EXPECT_EQ(checked(2).exit_code, 0);
}

TEST_F(GarmentBones, AScaleOnTheBodysBoneReachesWhatIsWornOnIt) {
    Character thick = limb_character({coarse_arm()});
    const Vec3 scale(1, 1.5F, 1.5F);
    thick.skeleton.bones[1].rest.scale = scale;
    const Eigen::Translation3f axis(0, arm_height_m, 0);
    EXPECT_LT(apart_mm(posed_points({{save("thick.glb", thick), plain}}, "sleeve"),
                       moved(at_rest, axis * Eigen::Scaling(scale) * axis.inverse())),
              0.01);
}

TEST_F(GarmentBones, ASecondArmatureThatTheClipLeavesStillIsBlamed) {
    const std::string file = save("two.glb", on_two_armatures(), {elbow_bend(40)});
    const Outcome outcome = check({file, "--clips", file});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("\"sleeve\" is skinned to a second armature"), Not(HasSubstr("weights"))));
}

TEST_F(GarmentBones, AFilesOwnTracksGoToTheirNodesThoughNamesRepeat) {
    Clip both = elbow_bend(10);
    both.tracks.push_back(elbow_bend(40).tracks[0]);
    both.tracks[1].bone = 6;
    const std::string file = save("two.glb", on_two_armatures(), {both});
    EXPECT_LT(apart_mm(posed_points({{file}, {file}}, "sleeve", bent_s),
                       posed_points({{body, plain}, {bend}}, "sleeve", bent_s)),
              0.01);
}

TEST_F(GarmentBones, ARigWithTheSameNamesAndOtherAxesIsLaidAlongTheBodys) {
    const Quat turn(Eigen::AngleAxisf(-pi / 2, Vec3::UnitZ()));
    Character garment = limb_character({coarse_sleeve()});
    for (Bone& bone : garment.skeleton.bones) bone.rest.translation = turn.conjugate() * bone.rest.translation;
    garment.skeleton.bones[0].rest.rotation = turn;
    for (Joint& joint : garment.parts[0].mesh.joints) joint.inverse_bind.prerotate(turn.conjugate());
    const std::string turned = save("turned.glb", garment);
    EXPECT_LT(apart_mm(posed_points({{body, turned}, {bend}}, "sleeve", bent_s),
                       posed_points({{body, plain}, {bend}}, "sleeve", bent_s)),
              0.01);
    EXPECT_THAT(check({body, turned}).err, HasSubstr("other axes"));
    EXPECT_THAT(check({body, plain}).err, Not(HasSubstr("other axes")));
}

TEST_F(GarmentBones, ALimbUnderAnotherNameIsNoNewBone) {
    Character garment = limb_character({coarse_sleeve()});
    garment.skeleton.bones[2].name = "lower_l";
    const Outcome outcome = check({body, save("renamed.glb", garment)});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("\"lower_l\" is not in the skeleton"), HasSubstr("nearest: \"lower\"")));
}

using EngineWeights = GarmentBones;

TEST_F(EngineWeights, OneNoteSaysWhenFourWouldDifferAndTheFlagKeepsSoMany) {
    // Four bones on the upper arm hold 90% of every vertex, and the forearm the rest.
    Character dressed = limb_character({coarse_arm(), coarse_sleeve()});
    for (const char* name : {"a", "b", "c", "d"}) {
        for (Part& part : dressed.parts)
            part.mesh.joints.push_back({dressed.skeleton.size(), part.mesh.joints[1].inverse_bind});
        dressed.skeleton.bones.push_back({name, 1, {}});
    }
    for (Part& part : dressed.parts) {
        edit_influences(part.mesh, [](std::size_t, std::vector<Influence>& influences) {
            influences = {{4, 0.3F}, {5, 0.2F}, {6, 0.2F}, {7, 0.2F}, {2, 0.1F}};
        });
    }
    const std::string file = save("five.glb", dressed);
    const std::string notes = check({file, "--clips", bend}).err;
    // A tenth of the way that the far end of the arm would go.
    EXPECT_THAT(notes, AllOf(HasSubstr("up to 5 weights"), HasSubstr("move body by 27.6 mm in Bend")));
    EXPECT_EQ(notes.find("--influences"), notes.rfind("--influences"));
    EXPECT_THAT(check({file, "--clips", bend, "--influences", "4"}).err, Not(HasSubstr("weights")));
    EXPECT_THAT(check({file, "--clips", save("slight.glb", limb_character({}), {elbow_bend(1)})}).err,
                Not(HasSubstr("weights")));

    OutfitFiles files{{file}, {bend}};
    EXPECT_GT(apart_mm(posed_points(files, "sleeve", bent_s), at_rest), 10);
    files.selection.influences = 4;
    EXPECT_LT(apart_mm(posed_points(files, "sleeve", bent_s), at_rest), 0.01);
}

}  // namespace
}  // namespace fitgate::testing
