#include "qa/exam/playlist.h"
#include "qa/io/asset_file.h"
#include "qa/model/error.h"
#include "tests/support/collada_text.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

TEST(Collada, IsSkinnedAndPlayedInMetresWithYUp) {
    const ScratchFolder folder;
    const Asset asset = read_asset(folder.write("rise.dae", collada_text()));
    const Character& character = asset.character;
    EXPECT_EQ(joint_names(character.skeleton), std::vector<std::string>{"elbow"});
    const Posture halfway = sample_posture(character.skeleton, asset.clips.at(0), 0.5F);
    EXPECT_LT((skin_mesh(character.parts.at(0).mesh, halfway)[0] - Vec3(1, 1, 0)).norm(), 1e-5);
}

TEST(Collada, CurvedKeysAreRefusedWithTheAdviceToBake) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { read_clip_file(folder.write("rise.dae", collada_text("BEZIER"))); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("bake")));
}

TEST(Collada, MorphsAreLeftOutWithANoteAndRefusedIfTheyWouldMoveAVertex) {
    const ScratchFolder folder;
    const auto with_morph = [&](const std::string& weight, const std::string& channel = "") {
        std::string text = collada_text();
        text.replace(text.find("<skin source=\"#mesh\">"), 21, "<skin source=\"#morph\">");
        text.insert(text.find("</animation>"), channel);
        text.insert(
            text.find("</library_controllers>"),
            R"(<controller id="morph"><morph source="#mesh"><source id="amounts"><float_array>)" + weight +
                R"(</float_array></source><targets><input semantic="MORPH_WEIGHT" source="#amounts"/></targets></morph></controller>)");
        read_clip_file(folder.write("morph.dae", text));
        return read_asset(folder / "morph.dae");
    };
    EXPECT_THAT(with_morph("0 0.0").warnings, ::testing::ElementsAre(::testing::HasSubstr("morphs")));
    EXPECT_EQ(with_morph("0").character.parts.size(), 1);
    EXPECT_THAT([&] { with_morph("0 0.5"); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("weight above 0")));
    EXPECT_THAT([&] { with_morph("0", R"x(<channel source="#keys" target="amounts(0)"/>)x"); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("it keys a morph")));
}

}  // namespace
}  // namespace fitgate::testing
