#include "tests/support/schemas.h"

#include "qa/io/takes/export_sidecar.h"
#include "qa/run/suite/file_glob.h"
#include "tests/support/harness.h"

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
    EXPECT_EQ(
        schema_problems("suite", R"({"subjects": {"kind": "files", "body": "a.glb", "wear": ["b", ["c", null]]}})"),
        "");
    const auto wearing = [](const std::string& slot) {
        return schema_problems("suite", R"({"subjects": {"kind": "files", "body": "a.glb", "wear": [)" + slot + "]}}");
    };
    EXPECT_EQ(wearing(R"({"files": ["b", null], "replaces": "torso"})"), "");
    EXPECT_NE(wearing(R"({"replaces": "torso"})"), "");
    EXPECT_NE(schema_problems("suite", R"({"subjects": {"kind": "files", "body": "a.glb", "waer": "b"}})"), "");
    EXPECT_NE(schema_problems("suite", R"({"subjects": {"kind": "files", "body": "a.glb"}, "fps": "30"})"), "");
    EXPECT_EQ(schema_problems("extras", R"({"stand_of_m": 0.01})"), "");
    EXPECT_NE(schema_problems("extras", R"({"stand_off_m": "0.01"})"), "");
    EXPECT_NE(schema_problems("config", R"({"age": "ancient"})"), "");
    EXPECT_NE(schema_problems("rig-family", R"({"family": "acme"})"), "");
    EXPECT_NE(schema_problems("exchange", R"({"schema": 2})"), "");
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
