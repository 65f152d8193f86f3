#include "qa/io/asset_file.h"

#include <nlohmann/json.hpp>

#include "qa/io/glb_writer.h"
#include "qa/model/error.h"
#include "tests/support/gltf_edit.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// One square as a glTF with an outside buffer; `change` edits the JSON first.
std::string write_square(const ScratchFolder& folder, const std::function<void(nlohmann::json&)>& change,
                         const std::string& buffer = "square.bin") {
    const std::array<float, 12> corners{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    const std::array<std::uint16_t, 4> indices{0, 1, 2, 3};
    folder.write(buffer, std::string(reinterpret_cast<const char*>(corners.data()), 48) +
                             std::string(reinterpret_cast<const char*>(indices.data()), 8));
    nlohmann::json json = nlohmann::json::parse(
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "square", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5123, "count": 4, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 8}],
        "buffers": [{"uri": "square.bin", "byteLength": 56}]})");
    change(json);
    return folder.write("square.GLTF", "\xEF\xBB\xBF" + json.dump());
}

TEST(AssetFile, GivesBackWhatWasWritten) {
    Character character = limb_character({arm_part(constant_radius(arm_radius_m), 8, 6), sleeve_part()});
    character.parts[0].mesh.morphs = {
        {"fat", 0.5F, std::vector<Vec3>(character.parts[0].mesh.positions.size(), Vec3(0, 0.1F, 0))}};
    character.parts[1].declared = {Role::garment, 2, 0.013F, {"body"}, false, true, {{"slot", "forearm_l"}}};
    Clip clip = elbow_bend(70);
    clip.morph_tracks = {{"fat", {Interpolation::linear, {0, 0.3F}, {0, 1}}}};
    const ScratchFolder folder;
    const Asset asset = read_asset(folder.write("arm.glb", encode_glb(character, {&clip, 1})));
    for (std::size_t part = 0; part < 2; ++part) {
        const std::vector<Vec3> written =
            skin_mesh(character.parts[part].mesh, sample_posture(character.skeleton, clip, 0.1F));
        const std::vector<Vec3> read = skin_mesh(asset.character.parts[part].mesh,
                                                 sample_posture(asset.character.skeleton, asset.clips.at(0), 0.1F));
        ASSERT_EQ(read.size(), written.size());
        for (std::size_t i = 0; i < read.size(); ++i) ASSERT_TRUE(read[i].isApprox(written[i], 1e-5F));
    }
    const Declaration& declared = asset.character.parts[1].declared;
    EXPECT_TRUE(declared.layer == 2 && declared.stand_off_m == 0.013F && declared.covers.at(0) == "body" &&
                declared.allow_through);
    EXPECT_EQ(declared.traits, character.parts[1].declared.traits);
}

TEST(AssetFile, ReadsAStripWithBothFacesOneWay) {
    const ScratchFolder folder;
    const Mesh mesh = read_asset(write_square(folder, [](nlohmann::json&) {})).character.parts.at(0).mesh;
    ASSERT_EQ(mesh.triangles.size(), 2U);
    for (const Triangle& face : mesh.triangles) EXPECT_EQ(area_vector(corners_of(mesh.positions, face)), Vec3::UnitZ());
}

TEST(AssetFile, FindsBuffersHoweverTheirNamesAreEscaped) {
    const std::map<std::string, std::string> files{{"my%20arm.bin", "my arm.bin"},
                                                   {"a+b.bin", "a+b.bin"},
                                                   {"arm 10%.bin", "arm 10%.bin"},
                                                   {"raw%20.bin", "raw%20.bin"}};
    for (const auto& names : files) {
        const ScratchFolder folder;
        const std::string file = write_square(
            folder, [&](nlohmann::json& json) { json["buffers"][0]["uri"] = names.first; }, names.second);
        EXPECT_EQ(triangle_count(read_asset(file).character), 2U) << names.first;
    }
}

TEST(AssetFile, NamesWhatIsWrongWithADamagedFile) {
    const std::vector<std::tuple<std::string, nlohmann::json, std::string>> damages{
        {"/accessors/0/count", 3, "names vertex 3 of 3"},
        {"/accessors/0/count", 5, "runs past the end"},
        {"/accessors/0/count", 4000000000U, "past the limit"},
        {"/accessors/0", {{"componentType", 5126}, {"count", 20000000}, {"type", "VEC3"}}, "in a file with 56 bytes"},
        {"/meshes/0/primitives/0/mode", 4, "has 4 corners"},
        {"/meshes/0/primitives/1", {{"indices", 1}}, "a primitive of mesh 0"},
        {"/buffers/0/uri", ".", "a folder or a device"},
        {"/bufferViews/0/byteLength", 480, "past the end of its buffer"},
        {"/buffers/0/byteLength", 560, "has 56 of its 560 bytes"},
        {"/buffers/0/uri", "gone.bin", "gone.bin: no such file"},
        {"/buffers/0/uri", "scheme://square.bin", "not a local file"},
        {"/nodes/0/children", {0}, "its own ancestor"},
        {"/nodes/0/mesh", 7, "mesh 7 is used but does not exist"},
        {"/nodes/0/scale", {1e30, 1, 1}, "NaN or infinity"},
        {"/animations", nlohmann::json::parse(R"([{"channels": [{"sampler": 0, "target": {"node": 0}}]}])"),
         "a channel of animation 0"},
        {"/nodes/0/extras/fitgate/role", "garmnet", "cannot use \"role\""},
        {"/nodes/0/extras/fitgate/layer", "2", "cannot use \"layer\""},
        {"/nodes/0/extras/fitgate/covers", "skin.torso", "cannot use \"covers\""},
        {"/extensionsRequired", {"VENDOR_secret"}, "VENDOR_secret"},
    };
    for (const auto& damage : damages) {
        const ScratchFolder folder;
        const std::string file = write_square(folder, [&](nlohmann::json& json) {
            json[nlohmann::json::json_pointer(std::get<0>(damage))] = std::get<1>(damage);
        });
        EXPECT_THAT([&] { read_asset(file); },
                    ThrowsMessage<InputError>(::testing::AllOf(HasSubstr(file), HasSubstr(std::get<2>(damage)))));
    }
}

TEST(AssetFile, NotesAMisspeltKeyOfADeclaration) {
    const ScratchFolder folder;
    const std::string file =
        write_square(folder, [](nlohmann::json& json) { json["nodes"][0]["extras"]["fitgate"]["stand_of_m"] = 0.01; });
    EXPECT_THAT(read_asset(file).warnings, ::testing::ElementsAre(HasSubstr("nearest: \"stand_off_m\"")));
}

TEST(AssetFile, RefusesANanOrAnIndexOutOfRangeInAnyData) {
    const std::string sound = encode_glb(limb_character({sleeve_part()}), std::vector{elbow_bend(30)});
    const std::vector<std::pair<std::string, std::string>> accessors{
        {"/meshes/0/primitives/0/attributes/POSITION", "vertex 0 of \"sleeve\" is NaN"},
        {"/meshes/0/primitives/0/attributes/WEIGHTS_0", "a weight of vertex 0 is NaN"},
        {"/meshes/0/primitives/0/attributes/JOINTS_0", "names joint 65535"},
        {"/meshes/0/primitives/0/indices", "names vertex 4294967295"},
        {"/skins/0/inverseBindMatrices", "an inverse bind matrix"},
        {"/animations/0/samplers/0/input", "key time 0 of"},
        {"/animations/0/samplers/0/output", "key 0 of"}};
    const ScratchFolder folder;
    for (const auto& damage : accessors) {
        GltfEdit gltf(sound);
        const int accessor = gltf.json.at(nlohmann::json::json_pointer(damage.first)).get<int>();
        // These bits are NaN as a float, and the largest value as an index.
        const int view = gltf.add_view(gltf.bytes_of(accessor).replace(0, 4, 4, '\xFF'));
        gltf.json["accessors"][accessor]["bufferView"] = view;
        EXPECT_THAT([&] { read_asset(folder.write("a.glb", gltf.glb())); },
                    ThrowsMessage<InputError>(HasSubstr(damage.second)));
    }
}

TEST(AssetFile, RefusesWhatIsNotAWholeFile) {
    const std::string glb = encode_glb(limb_character({sleeve_part()}));
    const std::string motion =
        "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n}\nMOTION\nFrames: 2\n";
    const std::vector<std::array<std::string, 3>> files{
        {"a.glb", "", "the file is empty"},
        {"b.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"c.glb", glb.substr(0, glb.size() - 1), "it ends after"},
        {"d.gltf", R"({"asset": {"version": "2.0"}, "nod)", "not valid glTF"},
        {"e.bvh", motion + "Frame Time: .1\n0 0 0\n0", "e.bvh: line "},
        {"f.bvh", motion + "Frame Time: 0\n0 0 0\n0 0 9\n", "frame time is not above 0"},
    };
    const ScratchFolder folder;
    for (const auto& file : files)
        EXPECT_THAT([&] { read_asset(folder.write(file[0], file[1])); }, ThrowsMessage<InputError>(HasSubstr(file[2])));
}

TEST(AssetFile, RefusesCountsAndNestingThatWouldExhaustTheMachine) {
    const std::string joint = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xposition ";
    const std::vector<std::array<std::string, 3>> files{
        {"a.bvh", joint + "} MOTION Frames: 2000000000 Frame Time: 0.1 0", "too short to hold them"},
        {"b.bvh", joint + "} MOTION Frames: 1e9 Frame Time: 0.1 0", "not a whole number"},
        {"c.bvh", joint + std::string(100000, '{'), "past the limit of 500"},
        {"d.fbx", "; FBX 7.4\nObjects: { Vertices: *900000000 { a: 1 } }", "too short to hold them"},
        {"e.fbx", "; FBX 7.4\nObjects: " + std::string(100000, '{'), "past the limit of 500"},
        {"g.dae", "<COLLADA><p>0 0.5 2</p></COLLADA>", "other than whole numbers"},
        {"f.dae", "<COLLADA><float_array count=\"900000000\">1</float_array></COLLADA>", "too short to hold them"},
    };
    const ScratchFolder folder;
    for (const auto& file : files)
        EXPECT_THAT([&] { read_asset(folder.write(file[0], file[1])); }, ThrowsMessage<InputError>(HasSubstr(file[2])));
}

TEST(AssetFile, RefusesASmallFileThatPlacesAMeshTooOften) {
    const ScratchFolder folder;
    const std::string file = write_square(folder, [](nlohmann::json& json) {
        for (int i = 0; i < 10'000; ++i) json["nodes"].push_back({{"mesh", 0}});
        json["meshes"][0]["primitives"] = std::vector(1000, json["meshes"][0]["primitives"][0]);
    });
    EXPECT_THAT([&] { read_asset(file); }, ThrowsMessage<InputError>(HasSubstr("past the limit of 30000000")));
}

TEST(AssetFile, RefusesFromTheDeclaredSizesBeforeItLooksForABuffer) {
    const ScratchFolder folder;
    const auto expect_refusal = [&](const std::string& message, const std::function<void(nlohmann::json&)>& change) {
        const std::string file = write_square(folder, [&](nlohmann::json& json) {
            json["buffers"][0]["uri"] = "gone.bin";
            change(json);
        });
        EXPECT_THAT([&] { read_asset(file); }, ThrowsMessage<InputError>(HasSubstr(message)));
    };
    expect_refusal("vertices or more", [](nlohmann::json& json) { json["accessors"][0]["count"] = 40'000'000; });
    const auto with_morphs = [](std::size_t count) {
        return [count](nlohmann::json& json) {
            json["accessors"][0]["count"] = 100'000;
            json["meshes"][0]["primitives"][0]["targets"] = std::vector(count, nlohmann::json{{"POSITION", 0}});
        };
    };
    expect_refusal("offsets in morph targets", with_morphs(1001));
    expect_refusal("gone.bin: no such file", with_morphs(1000));
    std::filesystem::resize_file(folder.write("large.bin", "sparse"), std::size_t{1} << 30U);
    expect_refusal("bytes of buffers", [](nlohmann::json& json) {
        for (int i = 0; i < 5; ++i) json["buffers"].push_back({{"uri", "large.bin"}, {"byteLength", 4}});
    });
}

TEST(AssetFile, ReadsAnObjsMaterialsBesideItAndInUtf16) {
    const ScratchFolder folder;
    folder.write("a.mtl", "newmtl red\nKd 1 0 0\n");
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string("mtllib a.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nusemtl red\r\nf 1 2 3\r\n"))
        wide += {letter, '\0'};
    const Mesh mesh = read_asset(folder.write("a.obj", wide)).character.parts.at(0).mesh;
    ASSERT_EQ(mesh.materials.size(), 1);
    EXPECT_EQ(mesh.materials[0].base_colour, Vec4(1, 0, 0, 1));
}

TEST(AssetFile, TakesOneImageAsBothColourAndOpacityForACutOut) {
    const ScratchFolder folder;
    folder.write("a.mtl", "newmtl lace\nmap_Kd lace.png\nmap_d lace.png\nnewmtl wool\nmap_Kd lace.png\n");
    const Asset asset = read_asset(folder.write("a.obj",
                                                "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\no a\nusemtl lace\n"
                                                "f 1/1 2/1 3/1\no b\nusemtl wool\nf 1/1 2/1 3/1\n"));
    EXPECT_EQ(asset.character.parts.at(0).mesh.materials.at(0).alpha_mode, AlphaMode::mask);
    EXPECT_EQ(asset.character.parts.at(1).mesh.materials.at(0).alpha_mode, AlphaMode::opaque);
}

TEST(AssetFile, RefusesARealFileCutOffAnywhere) {
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    for (const std::string name : {"shells/shirt.glb", "outfits/Male_Ranger_Legs.fbx"}) {
        const std::string bytes = read_file(corpus_file(name));
        for (const double share : {0.0001, 0.01, 0.3, 0.6, 0.9}) {
            const std::string file =
                folder.write(name, bytes.substr(0, static_cast<std::size_t>(share * bytes.size())));
            EXPECT_THAT([&] { read_asset(file); }, ThrowsMessage<InputError>(HasSubstr(file))) << share;
        }
    }
}

TEST(AssetFile, ReadsQuantizedEmbeddedAndPackedFilesLikePlainOnes) {
    SKIP_WITHOUT_CORPUS();
    const auto bounds_of = [](const std::string& name) {
        const Asset asset = read_asset(corpus_file(name));
        const Skeleton& skeleton = asset.character.skeleton;
        Box bounds;
        for (const Vec3& point :
             skin_mesh(asset.character.parts.at(0).mesh,
                       asset.clips.empty() ? rest_posture(skeleton) : sample_posture(skeleton, asset.clips[0], 1)))
            bounds.extend(point);
        return bounds;
    };
    EXPECT_TRUE(bounds_of("khronos/AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf")
                    .isApprox(bounds_of("khronos/AnimatedMorphCube/glTF/AnimatedMorphCube.gltf"), 0.01F));
    EXPECT_TRUE(bounds_of("khronos/RiggedFigure/glTF-Embedded/RiggedFigure.gltf")
                    .isApprox(bounds_of("khronos/RiggedFigure/glTF-Binary/RiggedFigure.glb")));
    EXPECT_FLOAT_EQ(bounds_of("khronos/SimpleSparseAccessor/glTF/SimpleSparseAccessor.gltf").max().y(), 4);
    EXPECT_NEAR(bounds_of("makehuman/villager_woman.glb").max().y(), 1.537F, 0.001F);
}

}  // namespace
}  // namespace fitgate::testing
