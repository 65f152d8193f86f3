// Every reader, fed damaged files: it must read or refuse each one, quickly. scripts/fuzz runs this at length under
// the sanitizers.

#include "qa/armor/kit/kit.h"
#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/catalogue/files/game_json.h"
#include "qa/exam/check.h"
#include "qa/generate/config_file.h"
#include "qa/generate/generator.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/io/raw_mesh.h"
#include "qa/io/rig_family_file.h"
#include "qa/io/spring_file.h"
#include "qa/judge/baseline.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/motion/springs.h"
#include "qa/props/prop_file.h"
#include "qa/shells/recipe_file.h"
#include "qa/suite/accept/results_reader.h"
#include "qa/suite/suite.h"
#include "qa/takes/files/export_sidecar.h"
#include "qa/takes/files/take_registry.h"
#include "tests/fuzz/feeding.h"
#include "tests/support/collada_text.h"
#include "tests/support/fbx_text.h"
#include "tests/support/gltf_edit.h"
#include "tests/support/limbs.h"
#include "tests/support/shell.h"

namespace fitgate::testing {
namespace {

/// What is read must also be safe to pose.
void read_and_pose(const std::string& file) {
    const Asset asset = read_asset(file);
    for (const Clip& clip : asset.clips) {
        const Posture posture = sample_posture(asset.character.skeleton, clip, 0.1F);
        for (const Part& part : asset.character.parts) skin_mesh(part.mesh, posture);
    }
}

ForeignTake small_dressed_arm() {
    ForeignTake take{limb_character({arm_part(constant_radius(arm_radius_m), 5, 5),
                                     tube_part("sleeve", {.radius = constant_radius(0.06F), .rings = 3, .sides = 5})}),
                     elbow_bend(30)};
    Part& sleeve = take.character.parts[1];
    sleeve.declared = {Role::garment, 1, 0.01F, {"body"}};
    sleeve.mesh.uvs.assign(sleeve.mesh.positions.size(), Vec2::Ones());
    return take;
}

std::string small_glb() {
    ForeignTake take = small_dressed_arm();
    Mesh& mesh = take.character.parts[0].mesh;
    mesh.morphs = {{"heavy", 0, mesh.positions}};
    take.clip.morph_tracks = {{"heavy", {Interpolation::linear, {0, 0.2F}, {0, 0.001F}}}};
    return encode_glb(take.character, {&take.clip, 1});
}

TEST(FuzzedReaders, Gltf) {
    fuzz_reader("plain.glb", small_glb(), read_and_pose);
}

TEST(FuzzedReaders, GltfThroughEveryGate) {
    fuzz_reader("checked.glb", small_glb(), [](const std::string& file) {
        const Outcome outcome = run_fitgate(
            {"check", file, "--clips", file, "--fps", "keys", "--jobs", "1", "--no-images", "--out", file + ".out"});
        if (outcome.exit_code == 2) throw InputError(outcome.err);
        if (outcome.exit_code > 2) throw std::runtime_error(outcome.err);
    });
}

TEST(FuzzedReaders, MeshoptAndDraco) {
    SKIP_WITHOUT_PACKING_TOOLS();
    fuzz_reader("meshopt.glb", repacked(small_glb(), "gltfpack -cc"), read_and_pose);
    fuzz_reader("draco.glb", repacked(encode_glb(small_dressed_arm().character), "draco_transcoder"), read_and_pose);
}

TEST(FuzzedReaders, Vrm) {
    GltfEdit one(small_glb());
    GltfEdit zero = one;
    one.json["nodes"][3]["extensions"] =
        R"({"VRMC_node_constraint": {"constraint": {"aim": {"source": 1, "aimAxis": "PositiveX"}}}})"_json;
    one.json["extensions"] = R"({
        "VRMC_vrm": {"humanoid": {"humanBones": {"hips": {"node": 1}}},
                     "expressions": {"preset": {"happy": {"morphTargetBinds": [{"node": 4, "index": 0, "weight": 1}]}}}},
        "VRMC_vrm_animation": {"expressions": {"preset": {"happy": {"node": 0}}}},
        "VRMC_springBone": {"colliders": [{"node": 1, "shape": {"sphere": {"offset": [0, 0, 0], "radius": 0.1}}}],
                            "colliderGroups": [{"colliders": [0]}],
                            "springs": [{"joints": [{"node": 2, "stiffness": 1}, {"node": 3}], "colliderGroups": [0], "center": 0}]}})"_json;
    zero.json["extensions"]["VRM"] = R"({
        "humanoid": {"humanBones": [{"bone": "hips", "node": 1}]},
        "blendShapeMaster": {"blendShapeGroups": [{"presetName": "joy", "binds": [{"mesh": 0, "index": 0, "weight": 50}]}]},
        "secondaryAnimation": {"colliderGroups": [{"node": 1, "colliders": [{"offset": {"x": 0}, "radius": 0.1}]}],
                               "boneGroups": [{"bones": [2], "gravityPower": 1, "colliderGroups": [0], "center": -1}]}})"_json;
    for (const GltfEdit& vrm : {one, zero})
        fuzz_reader("figure.vrm", vrm.glb(), [](const std::string& file) {
            load_subject({{file}, {file}, {}, {fps_of_keys}});
        });
}

TEST(FuzzedReaders, FbxTextColladaBvhAndObj) {
    fuzz_reader("text.fbx", fbx_text(small_dressed_arm(), {.has_pivots = true}), read_and_pose);
    fuzz_reader("rise.dae", collada_text(), read_and_pose);
    fuzz_reader(
        "take.bvh",
        "HIERARCHY\nROOT a\n{\nOFFSET 0 1 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
        "JOINT b\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n}\n"
        "MOTION\nFrames: 2\nFrame Time: 0.1\n0 0 0 0 0 0 0 0 0\n1 2 3 4 5 6 7 8 9\n",
        read_and_pose);
    fuzz_reader("mesh.obj",
                "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvn 0 0 1\nusemtl m\nf 1/1/1 2/1/1 4/1/1 3/1/1\ng "
                "b\nf -1 -2 -3\n",
                read_and_pose);
}

TEST(FuzzedReaders, RawMeshes) {
    const auto read = [](const std::string& file) { read_raw_mesh(file); };
    const std::string elements =
        " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nelement face 1\n"
        "property list uchar int vertex_indices\nend_header\n";
    const std::string points(raw_bytes(std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0}));
    fuzz_reader("scan.obj",
                "o a\nv 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvn 0 0 1\nusemtl m\nf 1/1/1 2/1/1 4/1/1 3/1/1\n"
                "o b\nf -1 -2 -3\n",
                read);
    fuzz_reader("text.ply", "ply\nformat ascii" + elements + "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n", read);
    fuzz_reader(
        "binary.ply",
        "ply\nformat binary_little_endian" + elements + points + "\3" + std::string(raw_bytes(std::vector{0, 1, 2})),
        read);
    fuzz_reader("text.stl", "solid\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendsolid\n", read);
    fuzz_reader("binary.stl", std::string(80, ' ') + std::string(raw_bytes(std::vector{1, 0, 0, 0})) + points + "  ",
                read);
}

TEST(FuzzedReaders, RealBinaryFbx) {
    SKIP_WITHOUT_CORPUS();
    fuzz_reader("binary.fbx", read_file(corpus_file("kaykit/weapons/dagger.fbx")), read_and_pose);
}

TEST(FuzzedReaders, FilesThatPeopleWrite) {
    fuzz_reader("config.json", read_file("fixtures/cast/knight.json"),
                [](const std::string& file) { read_config(file); });
    fuzz_reader("rig.json", read_file("fixtures/rigs/bstyle.json"),
                [](const std::string& file) { read_rig_family(file, canonical_skeleton()); });
    fuzz_reader(
        "arm.springs.json",
        R"({"schema": 1, "colliders": {"a": {"bone": "upper", "offset_m": [0, 0, 0], "tail_m": [1, 0, 0], "radius_m": 0.1}},
                    "chains": {"b": {"roots": ["low*"], "stiffness": 1, "drag": 0.5, "gravity": 1, "gravity_direction": [0, -1, 0],
                                     "radius_m": 0.01, "colliders": ["a"], "center": "root"}}})",
        [](const std::string& file) {
            Skeleton skeleton = arm_skeleton();
            read_spring_sidecar(Path(file).replace_filename("arm.glb"), skeleton);
            with_springs_baked(skeleton, elbow_bend(30));
        });
    fuzz_reader("sidecar.json", encode_export_sidecar({}), [](const std::string& file) { read_export_sidecar(file); });
    fuzz_reader("REGISTRY.md", "<!-- a -->\n| clip | id |\n|---|---|\n| Walk | `nd_01` |\n| Run | [nd_02](x) |\n",
                [](const std::string& file) { next_free_id(read_take_registry(file), "nd_01"); });
    fuzz_reader(
        "suite.json",
        R"({"schema": 1, "fps": 5, "tolerance": 0.1, "clips": "builtin:sit", "limits": {"poke.depth_mm": 2}, "coverage": "pairwise",
                    "overrides": [{"garment": "x*", "limits": {"poke.area_mm2": 6}}], "subjects": [
                    {"kind": "generated", "configs": "monk.json", "age": ["teen"], "build": {"from": 0.8, "to": 1, "steps": 2}, "sample": 1},
                    {"kind": "files", "prefix": "f", "body": "monk.json", "wear": [["suite.json", null]], "morphs": {"a": [0, 1]}}]})",
        [](const std::string& file) { read_suite(file, registry()); });
}

TEST(FuzzedReaders, GarmentScripts) {
    for (const auto& [slot, name] :
         {std::pair("coat", "coat"), std::pair("hat", "pirate-hat"), std::pair("eyes", "glasses")}) {
        Config config{.wear = {{slot, {"mine"}}}};
        fuzz_reader("mine.lua", read_file(Path("fixtures/garments") / (std::string(name) + ".lua")),
                    [&](const std::string& file) {
                        config.wardrobe = gen::wardrobe_of(std::array{Path(file).parent_path().string()});
                        build_character(config);
                    });
    }
}

TEST(FuzzedReaders, RecipesKitsPropsAndSettings) {
    fuzz_reader("recipe.json", read_file("examples/recipes/jacket_plain.json"),
                [](const std::string& file) { shell::read_recipe(file); });
    fuzz_reader("kit.json", read_file("fixtures/armor/past-failures.json"),
                [](const std::string& file) { armor::read_kit(file); });
    fuzz_reader("prop.json", read_file("fixtures/props/rifle.json"), [](const std::string& file) { read_prop(file); });
    fuzz_reader("exchange.json", R"({"schema": 1, "target": "a.glb", "game_rig": "b.glb", "registry": "c.md"})",
                [](const std::string& file) { read_exchange_settings(Path(file).parent_path()); });
}

TEST(FuzzedReaders, TheFilesOfACatalogue) {
    const std::string look =
        R"({"body_type": "average_m", "skin_tone": 1, "hair_tint": [0.3, 0.2, 0.1],
            "items": [{"item": "shirt_tee", "tints": "#00FF00"}]})";
    const std::map<std::string, std::string> files{
        {"catalogue.json", R"({"schema": 1, "bodies": ["average_m"]})"},
        {"clothing/shirt_tee/coverage.json", R"({"hides": ["torso"], "torso_variant": "full", "multi_region": true})"},
        {"manifest.json", R"({"clothing": {"shirt_tee": {"slot": "shirt", "style": "tee", "logo_capable": true,
                              "regions": ["top", "trim"], "default_tints": ["#FFFFFF", "#0000FF"]}}})"},
        {"outfits.json", R"({"casual": )" + look + "}"},
        {"look.json", look}};
    for (const auto& [place, sound] : files) {
        const ScratchFolder folder;
        for (const char* model : {"bodies/average_m/seg_torso.glb", "clothing/shirt_tee/reference.glb"})
            folder.write(model, "");
        for (const auto& [name, text] : files) folder.write(name, text);
        fuzz_reader(Path(place).filename().string(), sound, [&, name = place](const std::string& file) {
            folder.write(name, read_file(file));
            catalogue::read_descriptor(folder / "look.json", catalogue::read_catalogue(folder / ""));
        });
    }
}

TEST(FuzzedReaders, FilesThatFitgateWrote) {
    const BaselineText shipped = read_baseline_text("baselines/default");
    const auto start_of = [](const std::string& text) { return text.substr(0, text.rfind('\n', 1500) + 1); };
    fuzz_reader("known.tsv", start_of(shipped.known), [](const std::string& file) {
        parse_baseline({read_file(file), ""}, file);
    });
    fuzz_reader("passing.tsv", start_of(shipped.passing), [](const std::string& file) {
        parse_baseline({"", read_file(file)}, file);
    });

    const ScratchFolder folder;
    folder.write("arm.glb", encode_glb(limb_character({arm_part(with_lump(arm_radius_m, 0.02F)), sleeve_part()})));
    folder.write("suite.json", R"({"gates": "poke", "subjects": {"kind": "files", "body": "arm.glb"}})");
    // Not in this process: ASan deadlocks in a fork that is made while another thread allocates.
    run_shell(folder, "fitgate run suite.json --shard 1/1 --no-cache --no-images --out out");
    fuzz_reader("results.json", read_file(folder / "out/results.json"), [](const std::string& file) {
        read_results(file, [](const StoredRun&, const std::string&, const CaseResult&) {});
    });
    fuzz_reader("shard.bin", read_file(folder / "out/shard.bin"), [](const std::string& file) {
        const Outcome outcome = run_fitgate({"merge", Path(file).parent_path().string(), "--out", file + ".out"});
        if (outcome.exit_code == 2) throw InputError(outcome.err);
        if (outcome.exit_code > 2) throw std::runtime_error(outcome.err);
    });
}

}  // namespace
}  // namespace fitgate::testing
