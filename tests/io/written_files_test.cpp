// The files that people write read alike however an editor saved them.

#include <nlohmann/json.hpp>

#include "qa/generate/config_file.h"
#include "qa/io/rig_family_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/takes/files/take_registry.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

std::vector<std::string> as_editors_save(const std::string& ascii) {
    std::string windows;
    for (const char letter : ascii) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char letter : windows) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    return {windows, "\xEF\xBB\xBF" + windows, little, big};
}

TEST(WrittenFiles, SurviveAByteOrderMarkCrlfUtf16AndCommentsAndGetASuggestion) {
    const ScratchFolder folder;
    folder.write("monk.json", read_file("fixtures/cast/monk.json"));
    struct Kind {
        std::string text;
        std::string key;
        std::function<std::string(const std::string& file)> read;
    };
    const std::vector<Kind> kinds{
        {read_file("fixtures/cast/monk.json"), "wear",
         [](const std::string& file) { return to_text(config_to_json(read_config(file))); }},
        {read_file("fixtures/rigs/mixamo.json"), "bone_map",
         [](const std::string& file) { return encode_rig_family(read_rig_family(file, canonical_skeleton())); }},
        {"{\n\"subjects\": {\"kind\": \"generated\", \"configs\": \"monk.json\"}}\n", "configs",
         [](const std::string& file) {
             const Outcome outcome = run_fitgate({"run", file, "--list"});
             return outcome.exit_code == 0 ? outcome.out : throw InputError(outcome.err);
         }},
    };
    for (const Kind& kind : kinds) {
        const std::string expected = kind.read(folder.write("file.json", kind.text));
        for (const std::string& bytes : as_editors_save("// A note.\n/* Another\n*/" + kind.text + "// The end."))
            EXPECT_EQ(kind.read(folder.write("file.json", bytes)), expected);
        const std::string misspelt = std::string(kind.text).insert(kind.text.find('"' + kind.key) + 2, "x");
        EXPECT_THAT([&] { kind.read(folder.write("file.json", misspelt)); },
                    ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("nearest: \"" + kind.key)));
    }
}

TEST(WrittenFiles, ARegistrySurvivesTheSameAndACommentedOutRowIsNoId) {
    const ScratchFolder folder;
    for (const std::string& bytes : as_editors_save("<!-- Ask first. -->\n| id | clip |\n|---|---|\n| nd_01 | Walk "
                                                    "|\n<!--\n| nd_02 | Old |\n-->\n| nd_03 | Run | <!-- new -->\n"))
        EXPECT_THAT(read_take_registry(folder.write("REGISTRY.md", bytes)).ids,
                    ::testing::ElementsAre("nd_01", "nd_03"));
}

}  // namespace
}  // namespace fitgate::testing
