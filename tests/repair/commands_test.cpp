#include <cstring>

#include <nlohmann/json.hpp>

#include "qa/generate/generator.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/io/image_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/builtin_clips.h"
#include "qa/repair/gltf/revised_file.h"
#include "qa/repair/outputs.h"
#include "qa/repair/report/repair_record.h"
#include "tests/judge/made_up_cases.h"
#include "tests/repair/repair_commands.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

/// The two chunks of a GLB.
struct GlbChunks {
    explicit GlbChunks(const std::string& bytes) {
        std::uint32_t size = 0;
        std::memcpy(&size, bytes.data() + 12, 4);
        json = nlohmann::json::parse(bytes.substr(20, size));
        binary = bytes.substr(28 + size);
    }

    std::string view(int number) const {
        const nlohmann::json& range = json["bufferViews"][number];
        return binary.substr(range.value("byteOffset", 0), range["byteLength"]);
    }
    std::string data(int accessor) const { return view(json["accessors"][accessor]["bufferView"]); }

    nlohmann::json json;
    std::string binary;
};

TEST_F(RepairCommands, FixWritesFilesThatPassEveryGateBesideAReport) {
    const std::string untouched = read_file(sleeve);
    const Outcome outcome = run("fix", {lumpy, sleeve, "--clips", bend});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    EXPECT_EQ(read_file(sleeve), untouched);
    EXPECT_EQ(check({written("lumpy.glb"), written("sleeve.glb"), "--clips", bend}), 0);
    EXPECT_LT(triangle_count(read_asset(written("lumpy.glb")).character), triangle_count(read_asset(lumpy).character));
    EXPECT_GT(report()["before"]["poke_area_mm2"], 500);
    EXPECT_EQ(report()["after"]["poke_area_mm2"], 0);
    EXPECT_NEAR(report()["cloth"]["max_displacement_mm"], 13, 2);
    EXPECT_THAT(report()["silhouette_iou"].get<double>(), ::testing::AllOf(::testing::Gt(0.95), ::testing::Lt(1)));
    EXPECT_THAT(read_file(written("report.md")), HasSubstr("(images/rest.png)"));
    EXPECT_GT(read_image(written("images/rest.png")).width, 0);
    EXPECT_TRUE(nlohmann::json::parse(read_file(written("coverage.json")))["hides"].is_array());
}

TEST_F(RepairCommands, FixSaysWhatItCouldNotFix) {
    const Outcome outcome = fix({lumpy, sleeve, "--only", "weights"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.out, HasSubstr("not fixed  rest: Skin shows"));
    EXPECT_EQ(report()["unfixed"][0]["code"], "poke.skin-through-cloth");
}

TEST_F(RepairCommands, FixGivesTheSameBytesOnAnyNumberOfThreads) {
    std::vector<std::string> results;
    for (const char* jobs : {"1", "2"}) {
        fix({lumpy, sleeve, "--clips", bend, "--fps", "75", "--only", "push,weights", "--jobs", jobs});
        results.push_back(read_file(written("sleeve.glb")) + read_file(written("fix.json")));
    }
    EXPECT_TRUE(results[0] == results[1]);
}

TEST_F(RepairCommands, NeitherWritesOverAnInput) {
    const std::string untouched = read_file(sleeve);
    std::filesystem::create_directory_symlink(folder / "", folder / "link");
    for (const std::string& out : {folder / "", folder / "link", folder / "new/.."}) {
        for (const Outcome& outcome : {run_fitgate({"fix", lumpy, sleeve, "--out", out}),
                                       run_fitgate({"refit", lumpy, sleeve, "--to", lumpy, "--out", out})}) {
            EXPECT_EQ(outcome.exit_code, 2);
            EXPECT_THAT(outcome.err, HasSubstr("would replace this input"));
        }
    }
    EXPECT_EQ(read_file(sleeve), untouched);
}

TEST_F(RepairCommands, FixRefusesAnUnknownRemedy) {
    const Outcome outcome = fix({lumpy, sleeve, "--only", "push,shrink"});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("\"shrink\""));
}

TEST(RepairOutputs, GoUnderTheirFoldersWhereStemsCollide) {
    const std::vector<std::string> inputs{"body.fbx", "jacket/thin_m.glb", "pants/Thin_m.glb", "pants/thin_m.fbx",
                                          "child/"};
    EXPECT_EQ(glb_names(inputs), (std::vector<Path>{"body.glb", "jacket/thin_m.glb", "pants/Thin_m.glb",
                                                    "pants/thin_m-2.glb", "child.glb"}));
}

TEST_F(RepairCommands, FixKeepsAllThatItDoesNotChange) {
    Part part = sleeve_part();
    Mesh& mesh = part.mesh;
    mesh.morphs = {{"billow", 0, std::vector<Vec3>(mesh.positions.size(), Vec3(0, 0.01F, 0))}};
    for (const Vec3& position : mesh.positions) {
        mesh.uvs.emplace_back(position.x(), position.z());
        mesh.normals.push_back(Vec3(0, position.y() - arm_height_m, position.z()).normalized());
        mesh.colours.emplace_back(1, 0, 0, 1);
    }
    GlbChunks source(encode_glb(limb_character({part}), std::vector{elbow_bend(10)}));
    nlohmann::json& json = source.json;
    nlohmann::json& attributes = json["meshes"][0]["primitives"][0]["attributes"];
    attributes["_WEAR"] = attributes["TEXCOORD_3"] = attributes["TEXCOORD_0"].get<int>();
    attributes["TANGENT"] = attributes["COLOR_0"];
    json["buffers"][0]["uri"] = "rich.bin";
    json["images"] = {{{"uri", "bumps.png"}}, {{"uri", "absent.png"}}};
    json["textures"] = {{{"source", 0}}, {{"source", 1}}};
    json["materials"][0]["normalTexture"] = {{"index", 0}, {"scale", 0.5}};
    json["materials"][0]["extensions"]["STUDIO_cloth"] = {{"weave", "twill"}};
    json["extensionsUsed"] = {"STUDIO_cloth"};
    json["extras"] = json["nodes"][1]["extras"] = {{"bufferView", 3}, {"ticket", "ART-7"}};
    folder.write("rich.bin", source.binary);
    const std::string png = encode_png(Image(2, 2));
    folder.write("bumps.png", png);

    ASSERT_EQ(fix({lumpy, folder.write("rich.gltf", json.dump()), "--only", "push"}).exit_code, 0);
    const GlbChunks result(read_file(written("rich.glb")));
    for (const char* key :
         {"asset", "nodes", "scenes", "skins", "materials", "textures", "animations", "extras", "extensionsUsed"})
        EXPECT_EQ(result.json[key], json[key]) << key;
    EXPECT_EQ(result.view(result.json["images"][0]["bufferView"]), png);
    EXPECT_EQ(result.json["images"][1], json["images"][1]);
    const nlohmann::json& was = json["meshes"][0]["primitives"][0];
    const nlohmann::json& now = result.json["meshes"][0]["primitives"][0];
    for (const auto& [name, accessor] : was["attributes"].items()) {
        const bool must_change = name == "POSITION" || name == "NORMAL" || name == "TANGENT";
        EXPECT_EQ(result.data(now["attributes"][name]) != source.data(accessor), must_change) << name;
    }
    EXPECT_EQ(result.data(now["indices"]), source.data(was["indices"]));
    EXPECT_EQ(result.data(now["targets"][0]["POSITION"]), source.data(was["targets"][0]["POSITION"]));
    EXPECT_EQ(result.json["meshes"][0]["extras"], json["meshes"][0]["extras"]);
}

TEST_F(RepairCommands, FixAddsTheJointsThatAGarmentLacks) {
    Character stiff = limb_character({tube_part("sleeve", {.radius = constant_radius(0.06F), .only_bone = "upper"})});
    stiff.parts[0].mesh.joints.resize(2);
    stiff.skeleton.bones[2].is_joint = stiff.skeleton.bones[3].is_joint = false;
    const std::string file = save("stiff.glb", stiff);
    ASSERT_EQ(read_asset(file).character.parts[0].mesh.joints.size(), 2U);
    EXPECT_EQ(fix({save("body.glb", arm_part()), file, "--clips", bend, "--only", "weights"}).exit_code, 0);
    EXPECT_EQ(report()["before"]["status"], "fail");
    EXPECT_EQ(read_asset(written("stiff.glb")).character.parts[0].mesh.joints.size(), 3U);
}

TEST_F(RepairCommands, FixRepairsACharacterInOneFile) {
    Part arm = arm_part(with_lump(arm_radius_m, 0.02F));
    arm.name = arm.mesh_name = arm.mesh.materials[0].name = "Mesh";
    ASSERT_EQ(fix({save("one.glb", limb_character({arm, sleeve_part()}))}).exit_code, 0);
    // Trimmed, the skin is no longer the largest mesh, by which it was guessed.
    const std::vector<Part> parts = read_asset(written("one.glb")).character.parts;
    EXPECT_LT(parts[0].mesh.triangles.size(), parts[1].mesh.triangles.size());
    EXPECT_EQ(parts[0].declared.role, Role::skin);
}

TEST_F(RepairCommands, FixNamesTheSegmentsThatCanGo) {
    std::vector<std::string> words{"--body", "seg_*", "--only", "hide"};
    for (const auto& [name, from_m, to_m] :
         {std::tuple("seg_arm_upper_l", 0.0F, 0.2F), std::tuple("seg_arm_lower_l", 0.2F, 0.4F),
          std::tuple("seg_hand_l", 0.4F, 0.7F)})
        words.push_back(save(std::string(name) + ".glb",
                             tube_part(name, {constant_radius(arm_radius_m), from_m, to_m, 21, 24, true})));
    const Radius cuffed = [](float x_m, float) { return std::abs(x_m - 0.3F) < 0.245F ? 0.06F : 0.049F; };
    words.push_back(save("cuffed.glb", tube_part("sleeve", {cuffed})));
    const Outcome outcome = fix(words);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(nlohmann::json::parse(read_file(written("coverage.json")))["hides"], nlohmann::json{"arm_lower_l"});
    EXPECT_EQ(triangle_count(read_asset(written("seg_arm_lower_l.glb")).character), 0U);
}

TEST_F(RepairCommands, RefitKeepsTheStandOffAndUvsOnABodyOfAnotherTopology) {
    Part reference = sleeve_part();
    for (const Vec3& position : reference.mesh.positions) reference.mesh.uvs.emplace_back(position.x(), position.z());
    const Radius muscular = [](float x_m, float) { return 0.05F + 0.02F * std::sin(pi * x_m / 0.7F); };
    const std::string target = save("muscular.glb", arm_part(muscular, 40, 31));
    const Outcome outcome =
        run("refit", {save("body.glb", arm_part()), save("reference.glb", reference), "--to", target});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const Mesh fitted = read_asset(written("muscular.glb")).character.parts[0].mesh;
    EXPECT_EQ(fitted.uvs, reference.mesh.uvs);
    EXPECT_EQ(fitted.triangles, reference.mesh.triangles);
    // The stand-off of 10 mm grows with the height of the body, and this arm is 1.4 times as high.
    for (std::size_t vertex = 0; vertex < fitted.positions.size(); ++vertex) {
        const Vec3& position = fitted.positions[vertex];
        ASSERT_NEAR(position.x(), reference.mesh.positions[vertex].x(), 0.002F);
        ASSERT_NEAR(std::hypot(position.y() - arm_height_m, position.z()) - muscular(position.x(), 0), 0.014F, 0.002F);
    }
    EXPECT_EQ(check({target, written("muscular.glb"), "--clips", bend}), 0);
}

Character in_t_shirt() {
    return build_character({.wear = {{"top", {"t-shirt"}}}});
}

TEST_F(RepairCommands, RefitPutsATShirtOnAHeavyManAndAChild) {
    const std::string heavy = save("heavy.glb", build_character({.build = 1.4}));
    const std::string child = save("child.glb", build_character({.age = Age::child}));
    const std::string walk = save("walk.glb", {"walk", canonical_skeleton(), {}}, {builtin_clips()[1]});
    ASSERT_LE(run("refit", {save("reference.glb", in_t_shirt()), "--to", heavy, child}).exit_code, 1);
    for (const std::string name : {"heavy.glb", "child.glb"}) {
        EXPECT_EQ(read_asset(written(name)).character.parts.size(), 1U);
        EXPECT_EQ(check({folder / name, written(name), "--clips", walk, "--keep-proportions", "--fps", "5", "--gates",
                         "chromakey"}),
                  0)
            << name;
    }
}

TEST_F(RepairCommands, RefitPutsATShirtOnARealMuscularBody) {
    SKIP_WITHOUT_CORPUS();
    const std::string body = corpus_file("bodies/Superhero_Male_FullBody.gltf");
    ASSERT_LE(run("refit", {save("reference.glb", in_t_shirt()), "--to", body}).exit_code, 1);
    EXPECT_EQ(check({body, written("Superhero_Male_FullBody.glb"), "--clips", corpus_file("clips/Idle_Loop.glb"),
                     "--clips", corpus_file("clips/Walk_Loop.glb"), "--fps", "4", "--gates", "chromakey"}),
              0);
}

TEST_F(RepairCommands, FixRepairsARealOutfit) {
    SKIP_WITHOUT_CORPUS();
    std::vector<std::string> words{corpus_file("bodies/Superhero_Male_FullBody.gltf")};
    for (const std::string piece : {"Arms.gltf", "Body.gltf", "Feet.gltf", "Legs.fbx"})
        words.push_back(corpus_file("outfits/Male_Peasant_" + piece));
    words.insert(words.end(), {"--clips", corpus_file("clips/Walk_Loop.glb"), "--fps", "3", "--only", "push,weights"});
    ASSERT_LE(fix(words).exit_code, 1);
    EXPECT_LT(report()["after"]["poke_area_mm2"], 0.05 * report()["before"]["poke_area_mm2"].get<double>());
    EXPECT_LT(report()["cloth"]["mean_displacement_mm"], 15);
    EXPECT_LT(report()["cloth"]["strained_edges_percent"], 5);
    EXPECT_THAT(report()["notes"].dump(), HasSubstr("Male_Peasant_Legs.fbx was converted"));
}

TEST_F(RepairCommands, ACompressedFileIsCopiedWithItsGeometryAndTextures) {
    SKIP_WITHOUT_CORPUS();
    for (const char* file : {"makehuman/villager_woman.glb", "khronos/RiggedFigure/glTF-Draco/RiggedFigure.gltf"}) {
        const Asset source = read_asset(corpus_file(file));
        const repair::Revision unchanged{source, HiddenFaces(source.character.parts.size())};
        const Asset copy = read_asset(folder.write("copy.glb", encode_revision(source, unchanged, folder / "")));
        Character named = copy.character;
        named.name = source.character.name;
        EXPECT_TRUE(encode_glb(named, copy.clips) == encode_glb(source.character, source.clips)) << file;
    }
}

TEST(RepairReport, ClaimsNoCureWhenTheWrittenFilesCouldNotBeChecked) {
    RepairRecord record;
    record.before = record_of({walk_case("knight", {knee_fault()})});
    record.after = record_of({{"knight", "walk", "poke", Status::error, "a measurement is NaN"}});
    const std::string text = repair_markdown(record);
    EXPECT_THAT(text, HasSubstr("**error** knight/walk/poke: a measurement is NaN"));
    EXPECT_THAT(text, Not(HasSubstr("% less")));
    EXPECT_THAT(text, Not(HasSubstr("no gate fails")));
}

}  // namespace
}  // namespace fitgate::testing
