#include "qa/io/rig_family_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/takes/files/export_sidecar.h"
#include "qa/takes/files/take_registry.h"
#include "tests/support/harness.h"
#include "tests/support/takes.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// What is said of the Mixamo map with one piece of its text replaced.
std::string rig_map_error(const std::string& from, const std::string& to) {
    std::string text = encode_rig_family(shipped_family("mixamo"));
    text.replace(text.find(from), from.size(), to);
    const ScratchFolder folder;
    try {
        read_rig_family(folder.write("rig.json", text), canonical_skeleton());
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(RigFamilyFile, NamesWhatIsWrongInAMap) {
    EXPECT_EQ(rig_map_error("\"schema\": 1,", ""), "");
    EXPECT_THAT(rig_map_error("\"schema\": 1", "\"schema\": 2"), HasSubstr("Upgrade fitgate"));
    EXPECT_EQ(rig_map_error("\"version\": 1", "\"version\": 1.0"), "");
    EXPECT_THAT(rig_map_error("\"version\": 1", "\"version\": 1.5"),
                HasSubstr("version: cannot use 1.5.\nGive a whole number"));
    EXPECT_THAT(rig_map_error("\"version\": 1", "\"version\": \"1\""), HasSubstr("Give a number, without quotes"));
    EXPECT_THAT(rig_map_error("bone_map", "bonemap"), HasSubstr("nearest: \"bone_map\""));
    EXPECT_THAT(rig_map_error("\"hand_l\"", "\"hand.l\""), HasSubstr("nearest: \"hand_l\""));
    EXPECT_THAT(rig_map_error("\"hand_r\"", "\"hand_l\""), HasSubstr("already filled from \"LeftHand\""));
    EXPECT_THAT(rig_map_error("\"char_frame\": [", "\"char_frame\": [\"Neck\","), HasSubstr("Give three bones"));
}

TEST(RigFamilyFile, AStudiosMapReplacesTheShippedOneOfItsName) {
    const ScratchFolder folder;
    RigFamily own = shipped_family("mixamo");
    own.version = 7;
    const Path file = folder.write("own.json", encode_rig_family(own));
    const std::vector<RigFamily> families = load_rig_families(std::array{file.parent_path()}, canonical_skeleton());
    EXPECT_EQ(families.size(), load_rig_families({}, canonical_skeleton()).size());
    EXPECT_EQ(families.back().version, 7);
}

TEST(TakeRegistry, IsNotReadIfItStatesANewerVersion) {
    const ScratchFolder folder;
    const auto read_as = [&](const std::string& version) {
        return read_take_registry(folder.write("R.md", "<!-- fitgate registry " + version + " -->\n|id|\n|-|\n|a|\n"));
    };
    EXPECT_TRUE(read_as("1").holds("a"));
    EXPECT_FALSE(read_as("10").holds("a"));
    EXPECT_THAT(read_as("2").problem, ::testing::HasSubstr("newer"));
}

TEST(TakeRegistry, ReadsIdsFromATableAsPeopleWriteIt) {
    const ScratchFolder folder;
    const TakeRegistry registry = read_take_registry(
        folder.write("R.md",
                     "\xEF\xBB\xBF# Takes\r\n\r\nName | ID | Notes\r\n:--|--:|---\r\nA \\| B | `nd_02` | x\r\n"
                     "| Run | **ND_09** |\r\n| Hop | [hop](a.md) | |\r\n| | | |\r\n\r\nSee a | b.\r\n"));
    EXPECT_THAT(registry.ids, ::testing::IsSupersetOf({"nd_02", "ND_09", "hop"}));
    EXPECT_TRUE(registry.holds("nd_09"));
    EXPECT_FALSE(registry.holds("nd_03"));
    EXPECT_EQ(next_free_id(registry, "nd_02"), "nd_10");
    EXPECT_EQ(next_free_id(registry, "hop"), "hop_02");
}

TEST(TakeRegistry, KnowsAnIdThatIsEscapedOrFollowedByARemark) {
    const ScratchFolder folder;
    for (const std::string cell : {"nd\\_01", "nd_01 (retired)", "~~`nd_01`~~ retired", "_nd_01_", "nd_01<br>old"}) {
        const TakeRegistry registry = read_take_registry(folder.write("R.md", "|id|\n|-|\n|" + cell + "|\n"));
        EXPECT_THAT(registry.ids, ::testing::ElementsAre("nd_01")) << cell;
    }
}

TEST(TakeRegistry, SaysWhenThereIsNoTable) {
    const ScratchFolder folder;
    EXPECT_EQ(read_take_registry(folder.write("R.md", "nd_01, nd_02\n")).problem, "it holds no table");
    EXPECT_FALSE(read_take_registry(folder / "absent.md").exists);
}

TEST(TakeRegistry, AnIdIsAPlainName) {
    EXPECT_TRUE(is_valid_take_id("nd_02-B"));
    for (const char* id : {"", "../x", "a b", "-x", "a.b", "walk_pp"}) EXPECT_FALSE(is_valid_take_id(id)) << id;
}

TEST(ExportSidecar, ListsDeparturesFromTheStandardAndLetsOtherKeysBe) {
    const ScratchFolder folder;
    EXPECT_THAT(read_export_sidecar(folder.write("a.json", encode_export_sidecar({}))).departures,
                ::testing::IsEmpty());
    const ExportSidecar sidecar =
        read_export_sidecar(folder.write("b.json", R"({"t_pose": false, "fps": 30, "by": "x"})"));
    EXPECT_EQ(sidecar.t_pose, false);
    EXPECT_THAT(sidecar.departures, ElementsAre("fps 30"));
    EXPECT_THROW(read_export_sidecar(folder.write("c.json", R"({"t_pose": "yes"})")), InputError);
}

}  // namespace
}  // namespace fitgate::testing
