// One character gives the same findings however it was saved.

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "tests/support/fbx_text.h"
#include "tests/support/gltf_edit.h"
#include "tests/support/limbs.h"
#include "tests/support/mesh_edit.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using Gltf = nlohmann::json;

/// A lump shows at rest, and the forearm leaves its stiff sleeve in the clip.
class SavedForms : public ::testing::Test {
protected:
    using Files = std::vector<std::string>;

    Outcome check(Files words) const {
        words.insert(words.begin(), "check");
        words.insert(words.end(),
                     {"--clips", clip_file, "--gates", "poke,seam", "--no-images", "--json", "--out", folder / "out"});
        return run_fitgate(words);
    }

    /// Returns the notes.
    std::string expect_same_findings(const Files& files, double within_mm = 0.02) const {
        const Outcome outcome = check(files);
        EXPECT_EQ(outcome.exit_code, 1) << outcome.err;
        const Gltf found = Gltf::parse(outcome.out).value("cases", Gltf::array());
        EXPECT_EQ(found.size(), expected.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            const Gltf& findings = found[i]["findings"];
            EXPECT_EQ(findings.size(), expected[i]["findings"].size()) << found[i];
            for (std::size_t j = 0; j < std::min(findings.size(), expected[i]["findings"].size()); ++j) {
                const Gltf& wanted = expected[i]["findings"][j];
                for (const char* key : {"code", "severity", "bone", "first_frame", "last_frame"})
                    EXPECT_EQ(findings[j][key], wanted[key]);
                EXPECT_NEAR(findings[j]["depth_mm"], wanted["depth_mm"], within_mm);
                EXPECT_NEAR(findings[j]["area_mm2"].get<double>() / wanted["area_mm2"].get<double>(), 1, 0.03);
            }
        }
        return outcome.err;
    }

    /// Saves body and sleeve in a file each, after the same change.
    Files saved(const std::function<std::string(Character)>& encode, const std::string& extension = ".glb") const {
        return {folder.write("body" + extension, encode(body)), folder.write("sleeve" + extension, encode(sleeve))};
    }
    Files with_character(const std::function<void(Character&)>& change) const {
        return saved([&](Character character) {
            change(character);
            return encode_glb(character);
        });
    }
    Files with_primitive(const std::function<void(GltfEdit&, Gltf&)>& change) const {
        return saved([&](const Character& character) {
            GltfEdit gltf(encode_glb(character));
            change(gltf, gltf.json["meshes"][0]["primitives"][0]);
            return gltf.glb();
        });
    }
    static int add_indices(GltfEdit& gltf, const std::vector<std::uint32_t>& indices) {
        gltf.json["accessors"].push_back({{"bufferView", gltf.add_view(raw_bytes(indices))},
                                          {"componentType", 5125},
                                          {"count", indices.size()},
                                          {"type", "SCALAR"}});
        return static_cast<int>(gltf.json["accessors"].size() - 1);
    }

    ScratchFolder folder;
    Character body = limb_character({arm_part(with_lump(arm_radius_m, 0.02F), 15, 12)});
    Character sleeve = limb_character(
        {tube_part("sleeve", {.radius = constant_radius(0.06F), .rings = 6, .sides = 12, .only_bone = "upper"})});
    std::string clip_file = folder.write("bend.glb", encode_glb(limb_character({}), std::vector{elbow_bend(8)}));
    Gltf expected = Gltf::parse(check(with_character([](Character&) {})).out).at("cases");
};

TEST_F(SavedForms, ThePlainFormHasAFaultAtRestAndAnotherInMotion) {
    EXPECT_EQ(expected[0]["findings"].size(), 1U);
    EXPECT_EQ(expected[2]["findings"].size(), 2U) << expected[2];
}

TEST_F(SavedForms, GltfWithOddNamesAndAMissingTexture) {
    Files files;
    for (const Character& character : {body, sleeve}) {
        const std::string stem = character.parts[0].name + " 100% größe 袖";
        GltfEdit gltf(encode_glb(character));
        folder.write("é 5%/" + stem + ".bin", gltf.binary);
        gltf.json["buffers"][0]["uri"] = stem + ".bin";
        gltf.json["images"] = {{{"uri", "gone.png"}}};
        gltf.json["textures"] = {{{"source", 0}}};
        gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
        gltf.json["materials"][0]["alphaMode"] = "MASK";
        files.push_back(folder.write("é 5%/" + stem + ".GLTF", gltf.json.dump(1)));
    }
    EXPECT_THAT(expect_same_findings(files), HasSubstr("\"gone.png\" of sleeve is missing"));
}

TEST_F(SavedForms, QuantizedMeshoptAndDraco) {
    SKIP_WITHOUT_PACKING_TOOLS();
    const std::map<std::string, std::string> tools{{"gltfpack -kn", "KHR_mesh_quantization"},
                                                   {"gltfpack -cc", "EXT_meshopt_compression"},
                                                   {"draco_transcoder -qp 14", "KHR_draco_mesh_compression"}};
    for (const auto& tool : tools) {
        SCOPED_TRACE(tool.first);
        const Files files =
            saved([&](const Character& character) { return repacked(encode_glb(character), tool.first); });
        EXPECT_THAT(GltfEdit(read_file(files[1])).json["extensionsRequired"].dump(), HasSubstr(tool.second));
        expect_same_findings(files, 0.15);
    }
}

TEST_F(SavedForms, MeshoptUnderItsKhronosName) {
    SKIP_WITHOUT_PACKING_TOOLS();
    expect_same_findings(saved([](const Character& character) {
                             std::string glb = repacked(encode_glb(character), "gltfpack -cc");
                             for (std::size_t at = 0; (at = glb.find("EXT_meshopt")) != std::string::npos;)
                                 glb.replace(at, 3, "KHR");
                             return glb;
                         }),
                         0.15);
}

TEST_F(SavedForms, InterleavedAccessors) {
    expect_same_findings(with_primitive([](GltfEdit& gltf, Gltf& primitive) {
        const int positions = primitive["attributes"]["POSITION"];
        const int weights = primitive["attributes"]["WEIGHTS_0"];
        std::string mixed;
        for (std::size_t i = 0; i < gltf.json["accessors"][positions]["count"]; ++i)
            mixed += gltf.bytes_of(weights).substr(16 * i, 16) + gltf.bytes_of(positions).substr(12 * i, 12);
        const int view = gltf.add_view(mixed);
        gltf.json["bufferViews"][view]["byteStride"] = 28;
        gltf.json["accessors"][weights]["bufferView"] = view;
        gltf.json["accessors"][positions].update({{"bufferView", view}, {"byteOffset", 16}});
    }));
}

TEST_F(SavedForms, TheLumpAsASparseMorphWithoutABufferView) {
    Mesh& mesh = body.parts[0].mesh;
    const std::vector<Vec3> smooth = arm_part(constant_radius(arm_radius_m), 15, 12).mesh.positions;
    std::vector<std::uint32_t> moved;
    std::vector<Vec3> offsets;
    for (std::uint32_t i = 0; i < smooth.size(); ++i) {
        if (mesh.positions[i] == smooth[i]) continue;
        moved.push_back(i);
        offsets.emplace_back(mesh.positions[i] - smooth[i]);
    }
    mesh.positions = smooth;
    mesh.morphs = {{"lump", 1, std::vector<Vec3>(smooth.size(), Vec3::Zero())}};
    expect_same_findings(with_primitive([&](GltfEdit& gltf, Gltf& primitive) {
        if (!primitive.contains("targets")) return;
        Gltf& accessor = gltf.json["accessors"][primitive["targets"][0]["POSITION"].get<int>()];
        accessor.erase("bufferView");
        accessor["sparse"] = {{"count", moved.size()},
                              {"indices", {{"bufferView", gltf.add_view(raw_bytes(moved))}, {"componentType", 5125}}},
                              {"values", {{"bufferView", gltf.add_view(raw_bytes(offsets))}}}};
    }));
}

TEST_F(SavedForms, AStripOverFans) {
    GltfEdit strip(encode_glb(sleeve));
    std::vector<std::uint32_t> order;
    for (const auto& [a, b, c] : sleeve.parts[0].mesh.triangles) order.insert(order.end(), {a, a, c, b, b, b});
    strip.json["meshes"][0]["primitives"][0].update({{"mode", 5}, {"indices", add_indices(strip, order)}});

    GltfEdit fans(encode_glb(body));
    Gltf& primitives = fans.json["meshes"][0]["primitives"];
    const Gltf whole = std::exchange(primitives, Gltf::array())[0];
    std::vector<std::vector<std::uint32_t>> corners;
    for (const auto& [a, b, c] : body.parts[0].mesh.triangles) {
        if (corners.empty() || corners.back()[0] != a || corners.back().back() != b) corners.push_back({a, b});
        corners.back().push_back(c);
    }
    for (const std::vector<std::uint32_t>& fan : corners)
        primitives.emplace_back(whole).update({{"mode", 6}, {"indices", add_indices(fans, fan)}});
    expect_same_findings({folder.write("fans.glb", fans.glb()), folder.write("strip.glb", strip.glb())});
}

TEST_F(SavedForms, FlatShading) {
    expect_same_findings(with_character([](Character& character) { shade_flat(character.parts[0].mesh); }));
}

TEST_F(SavedForms, EightInfluencesWithTheHeaviestInTheSecondSet) {
    // Three more bones ride on each, and take a little of its weight.
    for (Character* character : {&body, &sleeve}) {
        Mesh& mesh = character->parts[0].mesh;
        for (BoneIndex rider = 4; rider < 16; ++rider) {
            character->skeleton.bones.push_back({fmt::format("rider{}", rider), rider % 4, {}});
            mesh.joints.push_back({rider, mesh.joints[rider % 4].inverse_bind});
        }
        edit_influences(mesh, [](std::size_t, std::vector<Influence>& influences) {
            for (const Influence& main : std::vector(influences)) {
                for (const std::uint32_t step : {4, 8, 12})
                    influences.push_back({main.joint + step, main.weight / 100});
            }
        });
    }
    expect_same_findings(with_primitive([](GltfEdit&, Gltf& primitive) {
        Gltf& attributes = primitive["attributes"];
        if (!attributes.contains("JOINTS_1")) return;
        std::swap(attributes["JOINTS_0"], attributes["JOINTS_1"]);
        std::swap(attributes["WEIGHTS_0"], attributes["WEIGHTS_1"]);
    }));
}

TEST_F(SavedForms, ASleeveThatHangsOnAMirroredNode) {
    for (Vec3& position : sleeve.parts[0].mesh.positions)
        position = Vec3(-position.x(), position.y() - arm_height_m, position.z());
    GltfEdit gltf(encode_glb(sleeve));
    gltf.json["nodes"][4].erase("skin");
    gltf.json["nodes"][4]["matrix"] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    gltf.json["nodes"][1]["children"].push_back(4);
    gltf.json["scenes"][0]["nodes"] = {0};
    expect_same_findings({folder / "body.glb", folder.write("mirrored.glb", gltf.glb())});
}

TEST_F(SavedForms, ATransformOnASkinnedMeshsOwnNode) {
    expect_same_findings(with_primitive([](GltfEdit& gltf, Gltf&) {
        gltf.json["nodes"][4].update({{"translation", {gltf.binary.size() % 7, 2, 3}}, {"scale", {-2, 2, 2}}});
    }));
}

TEST_F(SavedForms, ACentimetreZUpArmatureInEitherFile) {
    const Files turned = with_character([](Character& character) {
        const Transform armature{Vec3::Zero(), Quat(Eigen::AngleAxisf(-pi / 2, Vec3::UnitX())), Vec3::Constant(0.01F)};
        std::vector<Bone>& bones = character.skeleton.bones;
        for (Bone& bone : bones) {
            ++bone.parent;
            bone.rest.translation *= 100;
        }
        bones[0].rest.rotation = armature.rotation.inverse();
        bones.insert(bones.begin(), {"Armature", no_bone, armature, false});
        Mesh& mesh = character.parts[0].mesh;
        for (Vec3& position : mesh.positions) position = to_affine(armature).inverse() * position;
        for (Joint& joint : mesh.joints)
            joint = {joint.bone + 1, Eigen::Scaling(100.0F) * joint.inverse_bind * to_affine(armature)};
    });
    expect_same_findings(turned);
    expect_same_findings({folder.write("plain.glb", encode_glb(body)), turned[1]});
    expect_same_findings({turned[0], folder.write("plain.glb", encode_glb(sleeve))});
}

TEST_F(SavedForms, AGarmentWithPrefixedAndFewerJoints) {
    sleeve.skeleton.bones.resize(2);
    sleeve.parts[0].mesh.joints.resize(2);
    for (Bone& bone : sleeve.skeleton.bones) bone.name.insert(0, "mixamorig1:");
    expect_same_findings(with_character([](Character&) {}));
}

TEST_F(SavedForms, FbxWithThePreRotationsAndPivotsOfMayaAndMixamo) {
    for (const FbxStyle& style :
         {FbxStyle{.has_pre_rotations = true},
          FbxStyle{.unit_m = 0.0254F, .is_z_up = true, .has_post_rotations = true, .has_pivots = true}}) {
        expect_same_findings(saved(
            [&](const Character& character) {
                return fbx_text({character, elbow_bend(8)}, style);
            },
            ".FBX"));
    }
}

TEST(DracoFile, GivesTheSurfaceOfItsPlainTwin) {
    SKIP_WITHOUT_CORPUS();
    const auto area_m2 = [](const std::string& form) {
        const Asset asset = read_asset(corpus_file("khronos/RiggedFigure/" + form + "/RiggedFigure.gltf"));
        const Mesh& mesh = asset.character.parts.at(0).mesh;
        const std::vector<Vec3> posed =
            skin_mesh(mesh, sample_posture(asset.character.skeleton, asset.clips.at(0), 0.6F));
        float area = 0;
        for (const Triangle& face : mesh.triangles) area += area_of(corners_of(posed, face));
        return area;
    };
    EXPECT_NEAR(area_m2("glTF-Draco") / area_m2("glTF"), 1, 0.002);
}

}  // namespace
}  // namespace fitgate::testing
