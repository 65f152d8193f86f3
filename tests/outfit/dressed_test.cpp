// What an engine draws, and ways to be green by accident.

#include "qa/io/glb_writer.h"
#include "tests/support/gltf_edit.h"
#include "tests/support/mannequin.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Part dented_shirt(float by_m = 0.02F) {
    return pushed(trunk_wear("shirt", 0.15F), Vec3(0, 1.16F, 0.15F), Vec3(0, 0, -by_m));
}

std::string scaled_glb(std::vector<Part> parts, float scale) {
    Character figure = mannequin(std::move(parts));
    for (Bone& bone : figure.skeleton.bones) bone.rest.translation *= scale;
    for (Part& part : figure.parts) {
        for (Vec3& point : part.mesh.positions) point *= scale;
        for (auto& joint : part.mesh.joints) joint.inverse_bind.translation() *= scale;
    }
    return encode_glb(figure);
}

TEST(Drawn, AHiddenNodeCoversNothing) {
    GltfEdit edit(encode_glb(mannequin({whole_body(), dented_shirt(), trunk_wear("coat", 0.152F, 0.95F, 1.36F)})));
    EXPECT_THAT(check_files({edit.glb()}).failures, IsEmpty());
    for (nlohmann::json& node : edit.json["nodes"]) {
        if (node.value("name", "") == "coat") node["extensions"]["KHR_node_visibility"]["visible"] = false;
    }
    const Verdict verdict = check_files({edit.glb()});
    EXPECT_THAT(verdict.failures, Contains("poke.skin-through-cloth"));
    EXPECT_THAT(verdict.outcome.err, HasSubstr("Hidden in the file, and so left out: coat"));
}

TEST(Drawn, LevelsOfDetailAreCheckedEachWithItsOwn) {
    const auto check_levels = [](Part coarse_shirt) {
        Part fine_body = whole_body();
        // This would come through the fine shirt.
        Part coarse_body = pushed(whole_body(), Vec3(0, 1.16F, -0.14F), Vec3(0, 0, -0.016F));
        fine_body.name = fine_body.mesh_name = "body_LOD0";
        coarse_body.name = coarse_body.mesh_name = "body_LOD1";
        return check_figure({fine_body, coarse_body, trunk_wear("shirt_LOD0", 0.146F), std::move(coarse_shirt)});
    };
    const Part coarse_shirt = trunk_wear("shirt_LOD1", 0.16F);
    EXPECT_THAT(check_levels(coarse_shirt).failures, IsEmpty());
    EXPECT_THAT(check_levels(pushed(coarse_shirt, Vec3(0, 1.16F, 0.16F), Vec3(0, 0, -0.03F))).failures,
                Contains("poke.skin-through-cloth"));
}

TEST(Drawn, AGarmentThatIsInsideOutFailsOnlyIfItHasOneSide) {
    Part shirt = trunk_wear("shirt", 0.15F);
    for (Triangle& face : shirt.mesh.triangles) std::swap(face[1], face[2]);
    EXPECT_THAT(check_figure({whole_body(), shirt}).failures, IsEmpty());
    shirt.mesh.materials[0].double_sided = false;
    EXPECT_THAT(check_figure({whole_body(), shirt}).failures, ElementsAre("fit.inside-out"));
}

TEST(ByAccident, WrongUnitsAreNamed) {
    for (const float scale : {0.01F, 100.0F}) {
        const Outcome whole = check_files({scaled_glb({whole_body(), dented_shirt()}, scale)}).outcome;
        EXPECT_EQ(whole.exit_code, 2);
        EXPECT_THAT(whole.err, HasSubstr("units"));

        Part shirt = dented_shirt();
        for (Vec3& point : shirt.mesh.positions) point *= scale;
        const Outcome one = check_figure({whole_body(), shirt}).outcome;
        EXPECT_EQ(one.exit_code, 2);
        EXPECT_THAT(one.err, AllOf(HasSubstr("\"shirt\""), HasSubstr("units")));
    }
}

TEST(ByAccident, LimitsFollowTheSizeOfADollOrAGiant) {
    for (const float scale : {0.08F, 10.0F}) {
        EXPECT_THAT(check_files({scaled_glb({whole_body(), dented_shirt()}, scale)}).failures,
                    Contains("poke.skin-through-cloth"))
            << scale;
        EXPECT_THAT(check_files({scaled_glb({whole_body(), dented_shirt(0.0104F)}, scale)}).failures, IsEmpty())
            << scale;
    }
}

TEST(ByAccident, ASleeveThatHangsBesideItsArmFails) {
    Part sleeve = turned_part("sleeve", {on_left_arm({{0.22F, 0.055F}, {0.66F, 0.055F}})});
    EXPECT_THAT(check_figure({whole_body(), trunk_wear("shirt", 0.15F), sleeve}).failures, IsEmpty());
    for (Vec3& point : sleeve.mesh.positions) point.z() += 0.11F;
    EXPECT_THAT(check_figure({whole_body(), trunk_wear("shirt", 0.15F), sleeve}).failures, Contains("fit.off-limb"));
}

TEST(ByAccident, TheRefusalOfABareBodyNamesGatesThatRun) {
    const Outcome refusal = check_figure({whole_body()}).outcome;
    EXPECT_EQ(refusal.exit_code, 2);
    const std::size_t from = refusal.err.find("--gates ");
    ASSERT_NE(from, std::string::npos) << refusal.err;
    const std::string rest = refusal.err.substr(from + 8);
    const std::string gates = rest.substr(0, rest.find_first_of(" .\n"));
    EXPECT_EQ(check_figure({whole_body()}, {"--gates", gates}).outcome.exit_code, 0) << gates;
}

TEST(OneLimit, RaisingPokesClearsEveryGateThatJudgesThePatch) {
    const std::vector<std::string> gates{"--gates", "poke,pose,fit,layer"};
    EXPECT_THAT(check_figure({whole_body(), dented_shirt()}, gates).failures, Contains("poke.skin-through-cloth"));
    std::vector<std::string> raised = gates;
    raised.insert(raised.end(), {"--limit", "poke.depth_mm=30"});
    EXPECT_THAT(check_figure({whole_body(), dented_shirt()}, raised).failures, IsEmpty());
}

}  // namespace
}  // namespace fitgate::testing
