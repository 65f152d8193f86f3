// scripts/test-engines compares much more of VRM with three-vrm.

#include "qa/io/asset_file.h"
#include "qa/model/error.h"
#include "tests/support/limbs.h"
#include "tests/support/posed.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Vrm : public FilesTest {
protected:
    static constexpr float bent_s = 5 / 30.0F;

    /// The body's target "rise" lifts it by 10 cm, and is half of the expression "happy".
    Vrm() {
        dressed.parts[0].mesh.morphs = {{"rise", 0, Points(dressed.parts[0].mesh.positions.size(), Vec3(0, 0.1F, 0))}};
    }

    std::string version_1() const {
        return save("one.vrm", dressed, {}, [](nlohmann::json& gltf) {
            gltf["extensions"]["VRMC_vrm"] = R"({
                "humanoid": {"humanBones": {"hips": {"node": 1}, "leftLowerArm": {"node": 2}}},
                "expressions": {"preset": {"happy": {"morphTargetBinds": [{"node": 4, "index": 0, "weight": 0.5}]}}}})"_json;
        });
    }
    /// The same figure, which in this version faces -Z.
    std::string version_0() const {
        Character turned = dressed;

        for (Bone& bone : turned.skeleton.bones) bone.rest.translation = half_turn * bone.rest.translation;
        for (Part& part : turned.parts) {
            part.mesh.positions = moved(part.mesh.positions, half_turn);
            for (Joint& joint : part.mesh.joints) joint.inverse_bind = half_turn * joint.inverse_bind * half_turn;
        }
        return save("zero.vrm", turned, {}, [](nlohmann::json& gltf) {
            gltf["extensions"]["VRM"] = R"({
                "humanoid": {"humanBones": [{"bone": "hips", "node": 1}, {"bone": "leftLowerArm", "node": 2}]},
                "blendShapeMaster": {"blendShapeGroups": [
                    {"name": "Joy", "presetName": "joy", "binds": [{"mesh": 0, "index": 0, "weight": 50}]}]}})"_json;
        });
    }
    /// On a figure of half the size and of other names, whose hips move 10 cm forward.
    std::string animation() const {
        const Skeleton small{{{"a", no_bone, {}},
                              {"b", 0, {Vec3(0, arm_height_m / 2, 0)}},
                              {"c", 1, {Vec3(0.15F, 0, 0)}},
                              {"d", no_bone, {}}}};
        Clip clip = elbow_bend(40);
        clip.tracks.push_back({1, {Interpolation::linear, {0}, {Vec3(0, arm_height_m / 2, 0.1F)}}});
        clip.tracks.push_back({3, {Interpolation::linear, {0}, {Vec3(1, 0, 0)}}});
        return save("wave.vrma", {"", small}, {clip}, [](nlohmann::json& gltf) {
            gltf["extensions"]["VRMC_vrm_animation"] = R"({
                "humanoid": {"humanBones": {"hips": {"node": 1}, "leftLowerArm": {"node": 2}}},
                "expressions": {"preset": {"happy": {"node": 3}}}})"_json;
        });
    }
    /// The sleeve is all on a helper at the elbow, which is node 4.
    std::string with_helper(const char* constraint) const {
        Character helped = dressed;
        add_own_bone(helped, {"helper", 1, {Vec3(0.3F, 0, 0)}}, [](const Vec3&) { return true; });
        return save("helped.vrm", helped, {}, [&](nlohmann::json& gltf) {
            gltf["nodes"][4]["extensions"]["VRMC_node_constraint"]["constraint"] = nlohmann::json::parse(constraint);
        });
    }
    static Points sleeve_turned(float angle_deg, const Vec3& axis) {
        const Eigen::Translation3f elbow(0.3F, arm_height_m, 0);
        return moved(coarse_sleeve().mesh.positions,
                     elbow * Eigen::AngleAxisf(radians(angle_deg), axis) * elbow.inverse());
    }

    Affine half_turn{Eigen::AngleAxisf(pi, Vec3::UnitY())};
    Character dressed = limb_character({coarse_arm(), coarse_sleeve()});
    std::string bend = save("bend.glb", limb_character({}), {elbow_bend(40)});
};

TEST_F(Vrm, TheBodyStaysInItsFilesSpaceAndAGarmentOfTheOtherVersionTurnsToIt) {
    const Character whole = dressed;
    dressed.parts = {whole.parts[0]};
    const std::string body_0 = folder.write("body0.vrm", read_file(version_0()));
    const std::string body_1 = folder.write("body1.vrm", read_file(version_1()));
    dressed.parts = {whole.parts[1]};
    const Points sleeve = whole.parts[1].mesh.positions;
    EXPECT_LT(apart_mm(posed_points({{body_1, version_0()}}, "sleeve"), sleeve), 0.01);
    EXPECT_LT(apart_mm(posed_points({{body_0, version_1()}}, "sleeve"), moved(sleeve, half_turn)), 0.01);
    EXPECT_LT(apart_mm(posed_points({{body_0, version_1()}, {animation()}}, "sleeve", bent_s),
                       posed_points({{body_0, version_0()}, {animation()}}, "sleeve", bent_s)),
              0.01);
}

TEST_F(Vrm, AnAnimationPlaysByTheHumanoidMapWithItsExpressions) {
    const Points wanted =
        moved(posed_points({{version_1()}, {bend}}, "body", bent_s), Affine(Eigen::Translation3f(0, 0, 0.2F)));
    for (const auto& [file, facing] : {std::pair(version_0(), half_turn), std::pair(version_1(), Affine::Identity())}) {
        const Points found = moved(posed_points({{file}, {animation()}}, "body", bent_s), facing);
        // The morph is applied before the elbow bends.
        EXPECT_LT((found.front() - wanted.front() - Vec3(0, 0.05F, 0)).norm(), 1e-5) << file;
        EXPECT_LT(
            (found.back() - wanted.back() - Eigen::AngleAxisf(radians(40), Vec3::UnitZ()) * Vec3(0, 0.05F, 0)).norm(),
            1e-5)
            << file;
    }
}

TEST_F(Vrm, AGarmentJoinsByTheHumanoidMapWhateverItsBonesAreCalled) {
    const std::string whole = save("whole.glb", dressed);
    const auto mapped = [](nlohmann::json& gltf) {
        gltf["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"] =
            R"({"hips": {"node": 1}, "leftLowerArm": {"node": 2}})"_json;
    };
    Character garment = limb_character({coarse_sleeve()});
    garment.skeleton.bones[2].name = "左ひじ";
    const std::vector files{save("body.vrm", limb_character({coarse_arm()}), {}, mapped),
                            save("sleeve.vrm", garment, {}, mapped)};
    EXPECT_LT(
        apart_mm(posed_points({files, {bend}}, "sleeve", bent_s), posed_points({{whole}, {bend}}, "sleeve", bent_s)),
        0.01);
}

TEST_F(Vrm, ARotationConstraintCopiesItsShareOfTheSourcesTurn) {
    const std::string file = with_helper(R"({"rotation": {"source": 2, "weight": 0.25}})");
    EXPECT_LT(apart_mm(posed_points({{file}, {bend}}, "sleeve", bent_s), sleeve_turned(10, Vec3::UnitZ())), 0.01);
}

TEST_F(Vrm, AnAimConstraintPointsAtItsSource) {
    const std::string file = with_helper(R"({"aim": {"source": 3, "aimAxis": "PositiveX"}})");
    EXPECT_LT(apart_mm(posed_points({{file}, {bend}}, "sleeve", bent_s), sleeve_turned(40, Vec3::UnitZ())), 0.01);
}

TEST_F(Vrm, ARollConstraintTakesTheTwistAndNotTheBend) {
    const std::string file = with_helper(R"({"roll": {"source": 2, "rollAxis": "X"}})");
    Clip twisted = elbow_bend(40);
    twisted.tracks[0].rotation.values[1] *= Quat(Eigen::AngleAxisf(radians(10), Vec3::UnitX()));
    const std::string clip = save("twist.glb", limb_character({}), {twisted});
    EXPECT_LT(apart_mm(posed_points({{file}, {clip}}, "sleeve", bent_s), sleeve_turned(10, Vec3::UnitX())), 0.01);
}

TEST_F(Vrm, AConstraintOnItselfOrOnNothingIsRefused) {
    EXPECT_THAT([&] { read_asset(with_helper(R"({"rotation": {"source": 4}})")); },
                ThrowsMessage<InputError>(HasSubstr("\"helper\" depends on itself")));
    EXPECT_THAT([&] { read_asset(with_helper(R"({"rotation": {"source": 44}})")); },
                ThrowsMessage<InputError>(HasSubstr("a node that does not exist")));
}

}  // namespace
}  // namespace fitgate::testing
