#include "qa/outfit/assemble.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"
#include "tests/support/mesh_edit.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Outfit, NamesABoneOfTheBodyThatTheGarmentsRigSkips) {
    Asset body{"body.glb", limb_character({arm_part()})};
    Asset sleeve{"sleeve.glb",
                 limb_character({tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"})})};
    body.character.parts[0].file = body.file;
    sleeve.character.parts[0].file = sleeve.file;
    EXPECT_THAT(assemble_outfit(std::array{body, sleeve}, {}).notes, IsEmpty());
    sleeve.character.skeleton.bones[2] = {"hand", 1, {Vec3(0.58F, 0, 0)}};
    sleeve.character.skeleton.bones.pop_back();
    sleeve.character.parts[0].mesh.joints.resize(2);
    EXPECT_THAT(assemble_outfit(std::array{body, sleeve}, {}).notes,
                Contains(HasSubstr("sleeve.glb: its rig lacks lower")));
}

TEST(Outfit, AHemWeightedPartlyToTheOtherLimbNamesTheStrayBone) {
    Character character = limb_character({arm_part(), sleeve_part()});
    character.skeleton.bones.push_back({"other_limb", 0, {Vec3(0, arm_height_m, 0)}});
    Mesh& mesh = character.parts[1].mesh;
    mesh.joints.push_back({4, mesh.joints[1].inverse_bind});
    edit_influences(mesh, [&](std::size_t vertex, std::vector<Influence>& influences) {
        if (mesh.positions[vertex].x() > 0.45F) influences.push_back({4, 0.4F});
    });
    const CaseResult result = run_gate("poke", character, elbow_bend(30)).at(1);
    EXPECT_THAT(result.findings.at(0).message, HasSubstr("other_limb"));
}

TEST(Outfit, MorphsOfOneNameMoveTogetherEachByItsOwnAmount) {
    const auto depth_mm = [](float sleeve_growth_m) {
        Character character = limb_character({arm_part(), sleeve_part()});
        const std::array grown{arm_part(constant_radius(arm_radius_m + 0.02F)), sleeve_part(0.06F + sleeve_growth_m)};
        for (std::size_t part = 0; part < grown.size(); ++part) {
            Mesh& mesh = character.parts[part].mesh;
            mesh.morphs = {{"heavy"}};
            for (std::size_t i = 0; i < mesh.positions.size(); ++i)
                mesh.morphs[0].offsets.emplace_back(grown[part].mesh.positions[i] - mesh.positions[i]);
        }
        const Clip swell{"Swell", {}, {{"heavy", {Interpolation::linear, {0, 0.1F}, {0, 1}}}}};
        return run_gate("poke", character, swell).at(1).metrics.at("max_depth_mm");
    };
    EXPECT_EQ(depth_mm(0.02F), 0);
    EXPECT_NEAR(depth_mm(0.004F), 6, 0.1);
}

}  // namespace
}  // namespace fitgate::testing
