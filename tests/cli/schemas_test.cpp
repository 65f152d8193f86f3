#include "tests/support/schemas.h"

#include "qa/generate/config_file.h"
#include "qa/io/asset_file.h"
#include "qa/io/file_glob.h"
#include "qa/io/glb_writer.h"
#include "qa/io/rig_family_file.h"
#include "qa/io/spring_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/props/prop_file.h"
#include "qa/takes/files/export_sidecar.h"
#include "tests/support/gltf_edit.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"
#include "tests/support/shell.h"

namespace fitgate::testing {
namespace {

using ::testing::UnorderedElementsAreArray;

TEST(Schemas, AcceptEveryShippedFile) {
    const std::vector<std::pair<std::string, std::string>> shipped{
        {"config", "fixtures/cast/*.json"},    {"recipe", "fixtures/catalogue/recipes/*.json"},
        {"recipe", "examples/recipes/*.json"}, {"rig-family", "fixtures/rigs/*.json"},
        {"suite", "fixtures/suites/*.json"},
    };
    for (const auto& [schema, glob] : shipped) {
        const std::vector<Path> files = expand_glob(".", glob);
        EXPECT_FALSE(files.empty()) << glob;
        for (const Path& file : files) EXPECT_EQ(schema_problems(schema, read_file(file)), "") << file;
    }
    EXPECT_EQ(schema_problems("sidecar", encode_export_sidecar({})), "");
    EXPECT_EQ(schema_problems("extras", R"({"schema": 1, "role": "garment", "layer": 2, "covers": ["skin.torso"]})"),
              "");
}

TEST(Schemas, RefuseWhatTheReadersRefuse) {
    const ScratchFolder folder;
    for (const char* name : {"a.glb", "b.glb"})
        folder.write(name, encode_glb(limb_character({arm_part(), sleeve_part()})));
    const std::map<std::string, std::function<void(const Path&)>> readers{
        {"suite", [](const Path& file) { read_suite(file, registry()); }},
        {"config", [](const Path& file) { read_config(file); }},
        {"rig-family", [](const Path& file) { read_rig_family(file, canonical_skeleton()); }},
        {"exchange", [](const Path& file) { read_exchange_settings(file.parent_path()); }},
        {"sidecar", read_export_sidecar},
        {"prop", read_prop},
        {"springs",
         [](const Path& file) {
             Skeleton skeleton = arm_skeleton();
             declare_springs(JsonValue(file, spring_manual), skeleton, nullptr);
         }},
        {"extras",
         [&](const Path& file) {
             GltfEdit gltf(read_file(folder / "a.glb"));
             for (nlohmann::json& node : gltf.json["nodes"])
                 node["extras"]["fitgate"] = nlohmann::json::parse(read_file(file));
             read_asset(folder.write("extras.glb", gltf.glb()));
         }},
    };
    const std::string files = R"({"subjects": {"kind": "files", "body": "a.glb", @}})";
    const std::string family = R"({"family": "acme", "probe_bones": ["hip"], "bone_map": {"hip": "pelvis"}, @})";
    // The schema, a file, and what may and may not stand at its @.
    const std::vector<std::array<std::string, 4>> twins{
        {"suite", files, R"("wear": "b.glb")", R"("waer": "b.glb")"},
        {"suite", files, R"("wear": [{"files": ["b.glb", null], "replaces": "sleeve"}])",
         R"("wear": [{"replaces": "sleeve"}])"},
        {"suite", R"({"subjects": {"kind": "generated", "try_on": {"garment": "b.glb"@}}})", R"(, "made_for": "a.glb")",
         ""},
        {"suite", files, R"("fps": 30)", R"("fps": "30")"},
        {"suite", files, R"("influences": 4, "springs": false)", R"("influences": 0)"},
        {"suite", files, R"("springs": {"chains": {"a": {"roots": "lower"}}})", R"("springs": 1)"},
        {"springs", R"({"chains": {"a": {"roots": "lower", @}}})", R"("drag": 1)", R"("drag": 2)"},
        {"springs", R"({"chains": {}, "colliders": {"a": {"bone": "lower"@}}})", R"(, "radius_m": 0.1)", ""},
        {"config", "{@}", R"("age": "elder")", R"("age": "ancient")"},
        {"config", "{@}", R"("build": 1.4)", R"("build": 1.5)"},
        {"config", R"({"palette": {"skin": @}})", R"("#9E3B33")", R"("red")"},
        {"rig-family", family, R"("version": 1, "char_frame": ["a", "b", "c"])",
         R"("version": 1, "char_frame": ["a", "b"])"},
        {"rig-family", family, R"("version": 2, "char_frame": ["a", "b", "c"])", R"("char_frame": ["a", "b", "c"])"},
        {"exchange", R"({"schema": @})", "1", "2"},
        {"sidecar", R"({"t_pose": @})", "false", R"("no")"},
        {"prop", R"({"mesh": "builtin:rifle", "axis": @})", "[0, 1, 0]", "[0, 1]"},
        {"extras", "{@}", R"("stand_of_m": "0.01")", R"("stand_off_m": "0.01")"},
    };
    for (const auto& [schema, pattern, sound, faulty] : twins) {
        const std::string good = std::string(pattern).replace(pattern.find('@'), 1, sound);
        const std::string bad = std::string(pattern).replace(pattern.find('@'), 1, faulty);
        EXPECT_EQ(schema_problems(schema, good), "") << good;
        EXPECT_NO_THROW(readers.at(schema)(folder.write("exchange.json", good))) << good;
        EXPECT_NE(schema_problems(schema, bad), "") << bad;
        EXPECT_THROW(readers.at(schema)(folder.write("exchange.json", bad)), InputError) << bad;
    }
}

TEST(Schemas, AcceptTheResultsOfEveryCommandThatRunsGates) {
    const ScratchFolder folder;
    std::filesystem::copy("tests/release/7f0d25f", folder / "", std::filesystem::copy_options::recursive);
    folder.write("twin.glb", read_file(folder / "archer.glb"));
    folder.write("walk.bvh", read_file("fixtures/takes/cc_base.bvh"));
    for (const std::string command :
         {"check archer.glb --layers tunic,trousers --clips known/walk.glb --fps 4 --max-images 1 --out @",
          "run suite.json --max-images 1 --out @",
          "run suite.json --shard 1/1 --no-images --out s; fitgate merge s --out @",
          "example-catalogue c --body child; fitgate catalogue c --gates catalogue --out @",
          "armor check archer.json --suit plain --no-images -o @",
          "range archer.json --knob build --step 1 --gates poke --out @",
          "fix archer.glb --only weights --no-images --out f; mv f/after @",
          "refit archer.glb --to twin.glb --out g --reports @", "validate --src walk.bvh --out @",
          "convert --src walk.bvh --family acme --id a --loop none; mv exchange/reports/a-*/ @",
          "loop-qc --src known/walk.glb --out @", "curve-diff known/walk.glb known/walk.glb --out @"}) {
        const Outcome outcome =
            run_shell(folder, "rm -rf out; fitgate " + std::string(command).replace(command.find('@'), 1, "out"));
        ASSERT_TRUE(std::filesystem::exists(folder / "out/summary.md")) << command << outcome.err;
        nlohmann::json results = nlohmann::json::parse(read_file(folder / "out/results.json"));
        EXPECT_EQ(schema_problems("results", results.dump()), "") << command;
        results["cases"].at(0)["status"] = "fine";
        EXPECT_NE(schema_problems("results", results.dump()), "");
    }
}

TEST(Schemas, HaveTheKeysThatTheReadersTake) {
    const ScratchFolder folder;
    const std::string unknown = folder.write("exchange.json", R"({"$schema": "x", "unheard_of": 1})");
    const auto offered = [](const std::vector<std::string>& words) { return keys_offered_in(run_fitgate(words).err); };
    EXPECT_THAT(offered({"run", unknown}), UnorderedElementsAreArray(schema_keys("suite")));
    EXPECT_THAT(offered({"verify-target", "--exchange", folder / ""}),
                UnorderedElementsAreArray(schema_keys("exchange")));
    EXPECT_THAT(offered({"validate", "--src", "x.bvh", "--family", unknown}),
                UnorderedElementsAreArray(schema_keys("rig-family")));
    for (const std::string& kind : offered({"run", folder.write("kinds.json", R"({"subjects": {"kind": "?"}})")})) {
        const std::string suite =
            folder.write("suite.json", R"({"subjects": {"unheard_of": 1, "kind": ")" + kind + "\"}}");
        EXPECT_THAT(offered({"run", suite}), UnorderedElementsAreArray(schema_keys("suite", "/definitions/" + kind)));
    }
}

TEST(Schemas, TheConfigsIsWhatKnobsPrints) {
    EXPECT_TRUE(read_file("schemas/config.schema.json") == run_fitgate({"knobs"}).out)
        << "Run: build/fitgate knobs > schemas/config.schema.json";
}

}  // namespace
}  // namespace fitgate::testing
