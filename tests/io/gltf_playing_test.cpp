// What a glTF's clips and extensions move.

#include "qa/io/asset_file.h"
#include "tests/support/limbs.h"
#include "tests/support/posed.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class GltfPlaying : public FilesTest {
protected:
    /// Both parts have the targets "rise" and "reach", of 10 cm. The clip keys "rise" on both.
    GltfPlaying() {
        for (Part& part : dressed.parts) {
            const std::size_t count = part.mesh.positions.size();
            part.mesh.morphs = {{"rise", 0, Points(count, Vec3(0, 0.1F, 0))},
                                {"reach", 0, Points(count, Vec3(0, 0, 0.1F))}};
        }
    }

    static void point_at(nlohmann::json& gltf, std::size_t channel, const std::string& pointer) {
        gltf["extensionsUsed"] = gltf["extensionsRequired"] = {"KHR_animation_pointer"};
        gltf["animations"][0]["channels"][channel]["target"] = {
            {"path", "pointer"}, {"extensions", {{"KHR_animation_pointer", {{"pointer", pointer}}}}}};
    }
    static Vec3 shift_mm(const OutfitFiles& files, const std::string& part) {
        return (mm_per_m * (posed_points(files, part, 1)[0] - posed_points(files, part, 0)[0])).array().round();
    }

    Character dressed = limb_character({coarse_arm(), coarse_sleeve()});
    Clip rise{"Rise", {}, {{"rise", {Interpolation::linear, {0, 1}, {0, 1}}}}};
};

TEST_F(GltfPlaying, AMorphChannelDrivesItsOwnMeshOnly) {
    const std::string both = save("both.glb", dressed, {rise});
    const std::string one =
        save("one.glb", dressed, {rise}, [](nlohmann::json& gltf) { gltf["animations"][0]["channels"].erase(1); });
    EXPECT_EQ(shift_mm({{both}, {both}}, "sleeve"), Vec3(0, 100, 0));
    EXPECT_EQ(shift_mm({{one}, {one}}, "body"), Vec3(0, 100, 0));
    EXPECT_EQ(shift_mm({{one}, {one}}, "sleeve"), Vec3::Zero());
    EXPECT_THAT(check({one, "--clips", one}).err, HasSubstr("stayed at rest: rise of sleeve"));
    EXPECT_THAT(check({both, "--clips", both}).err, Not(HasSubstr("stayed at rest")));
}

TEST_F(GltfPlaying, AClipMadeOnOtherMeshesMovesEveryTargetOfTheName) {
    const std::string file = save("dressed.glb", dressed);
    dressed.parts.resize(1);
    dressed.parts[0].name = "mannequin";
    const OutfitFiles files{{file}, {save("clip.glb", dressed, {rise})}};
    EXPECT_EQ(shift_mm(files, "body"), Vec3(0, 100, 0));
    EXPECT_EQ(shift_mm(files, "sleeve"), Vec3(0, 100, 0));
}

TEST_F(GltfPlaying, ItsOwnClipMayMoveOnlyTheArmatureButNotOnlyACamera) {
    dressed.skeleton.bones[0].is_joint = false;
    dressed.skeleton.bones.push_back({"camera", no_bone, {}, false});
    for (Part& part : dressed.parts) part.mesh.joints[0] = part.mesh.joints[1];
    const auto moving = [&](BoneIndex node) {
        return save("a.glb", dressed,
                    {{"Slide", {{node, {Interpolation::linear, {0, 1}, {Vec3::Zero(), Vec3::UnitX()}}}}}},
                    [](nlohmann::json& gltf) {
                        // A skin names each joint once.
                        gltf["nodes"].push_back({{"name", "spare"}});
                        gltf["skins"][0]["joints"][0] = gltf["nodes"].size() - 1;
                    });
    };
    EXPECT_EQ(shift_mm({{moving(0)}, {moving(0)}}, "body"), Vec3(1000, 0, 0));
    EXPECT_THAT(check({moving(4), "--clips", moving(4)}).err, HasSubstr("moves none of the bones"));
}

TEST_F(GltfPlaying, APointerToANodesRotationPlaysAsAChannelDoes) {
    const std::string plain = save("plain.glb", dressed, {elbow_bend(40)});
    const std::string pointed = save("pointed.glb", dressed, {elbow_bend(40)},
                                     [](nlohmann::json& gltf) { point_at(gltf, 0, "/nodes/2/rotation"); });
    EXPECT_EQ(posed_points({{pointed}, {pointed}}, "body", 0.1F), posed_points({{plain}, {plain}}, "body", 0.1F));
    EXPECT_GT(apart_mm(posed_points({{pointed}, {pointed}}, "body", 0.1F), posed_points({{plain}}, "body")), 100);
}

TEST_F(GltfPlaying, APointerMayNameAllOfAMeshsWeightsOrOne) {
    const std::string file = save("pointed.glb", dressed, {rise}, [](nlohmann::json& gltf) {
        point_at(gltf, 0, "/meshes/0/weights");
        point_at(gltf, 1, "/nodes/5/weights/1");
        // The key times, 0 and 1, serve as its values.
        nlohmann::json& sampler = gltf["animations"][0]["samplers"][1];
        sampler["output"] = sampler["input"];
    });
    EXPECT_EQ(shift_mm({{file}, {file}}, "body"), Vec3(0, 100, 0));
    EXPECT_EQ(shift_mm({{file}, {file}}, "sleeve"), Vec3(0, 0, 100));
}

TEST_F(GltfPlaying, AClipThatHidesANodeIsRefusedAndOneThatTintsIsPlayed) {
    const auto checked = [&](const std::string& pointer) {
        Clip clip = elbow_bend(5);
        clip.morph_tracks = rise.morph_tracks;
        clip.morph_tracks[0].weight.values = {0, 0};
        const std::string file =
            save("a.glb", dressed, {clip}, [&](nlohmann::json& gltf) { point_at(gltf, 1, pointer); });
        return check({file, "--clips", file});
    };
    EXPECT_THAT(checked("/nodes/5/extensions/KHR_node_visibility/visible").err,
                HasSubstr("it hides and shows \"sleeve\""));
    EXPECT_EQ(checked("/materials/0/alphaCutoff").exit_code, 0);
}

TEST_F(GltfPlaying, AnExtensionThatMightMoveAVertexIsNamed) {
    const std::string file = save("a.glb", dressed, {}, [](nlohmann::json& gltf) {
        gltf["extensionsUsed"] = {"KHR_materials_sheen", "EXT_mesh_gpu_instancing"};
    });
    EXPECT_THAT(read_asset(file).warnings, ::testing::ElementsAre(HasSubstr("not played: EXT_mesh_gpu_instancing.")));
}

TEST_F(GltfPlaying, AMaskInKtx2CountsAsSolidWithANote) {
    Mesh& sleeve = dressed.parts[1].mesh;
    sleeve.uvs.assign(sleeve.positions.size(), Vec2::Zero());
    sleeve.materials[0].alpha_mode = AlphaMode::mask;
    folder.write("lace.ktx2", "\xABKTX 20\xBB\r\n\x1A\n");
    const std::string file = save("a.glb", dressed, {}, [](nlohmann::json& gltf) {
        gltf["extensionsUsed"] = gltf["extensionsRequired"] = {"KHR_texture_basisu"};
        gltf["images"] = R"([{"uri": "lace.ktx2"}])"_json;
        gltf["textures"] = R"([{"extensions": {"KHR_texture_basisu": {"source": 0}}}])"_json;
        gltf["materials"][1]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    });
    const Outcome outcome = check({file});
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("lace.ktx2"),
                                              HasSubstr("not PNG, JPEG or WebP, so all of it counts as cloth")));
}

}  // namespace
}  // namespace fitgate::testing
