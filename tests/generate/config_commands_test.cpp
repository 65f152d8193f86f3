#include <nlohmann/json.hpp>

#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/io/asset_file.h"
#include "qa/io/image_file.h"
#include "tests/generate/cast.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

TEST(ConfigFile, ReadsBackWhatItWrites) {
    for (const Config& config : cast_configs()) EXPECT_EQ(config_from_json({config_to_json(config), "x", ""}), config);
}

TEST(BuildCommand, NamesThePlaceAndTheNearestValidChoice) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"aeg": "teen"})", R"(unknown key "aeg" (nearest: "age"))"},
        {R"({"age": "adlut"})", R"(age: there is no "adlut" (nearest: "adult"))"},
        {R"({"age": 30})", "age: cannot use 30"},
        {R"({"build": 3})", "build: 3 is out of range (nearest: 1.4)"},
        {R"({"build": "1"})", R"(build: cannot use "1")"},
        {R"({"palette": {"cote": "#000000"}})", R"(palette: unknown key "cote" (nearest: "coat"))"},
        {R"({"palette": {"coat": "#12345G"}})", R"(palette.coat: cannot use "#12345G")"},
        {R"({"wear": {"hats": "cap"}})", R"(wear: unknown key "hats" (nearest: "hat"))"},
        {R"({"wear": {"hat": "helmit"}})", R"(wear.hat: unknown garment "helmit" (nearest: "helmet"))"},
        {R"({"wear": {"hat": "boots"}})", R"(Move it to "feet")"},
        {R"({"wear": {"hat": {"plume": true}}})", "wear.hat.name: this key is missing"},
        {R"({"wear": {"coat": {"name": "coat", "stile": "frock"}}})", R"(unknown key "stile" (nearest: "style"))"},
        {R"({"wear": {"coat": {"name": "coat", "style": "frog"}}})",
         R"(wear.coat.style: unknown value "frog" (nearest: "frock"))"},
        {R"({"wear": {"coat": {"name": "coat", "style": true}}})", "Give one of: plain, frock, trench"},
        {R"({"wear": {"feet": {"name": "tall-boots", "shaft": 0.1}}})", "shaft: 0.1 is out of range (nearest: 0.28)"},
        {R"({"schema": 2, "tail": true})", "Upgrade fitgate"},
        {"[]", "Give an object"},
    };
    const ScratchFolder folder;
    for (const auto& [text, message] : cases) {
        const Outcome outcome = run_fitgate({"build", folder.write("bad.json", text), "-o", folder / "bad.glb"});
        EXPECT_EQ(outcome.exit_code, 2) << text;
        EXPECT_THAT(outcome.err, ::testing::AllOf(::testing::HasSubstr("bad.json: "), ::testing::HasSubstr(message)));
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "bad.glb"));
}

TEST(BuildCommand, WritesTheCharacterWithClipsFittedToItsHips) {
    const ScratchFolder folder;
    const std::string config = folder.write("pirate.json", R"({
        "age": "child", "figure": "masculine", "build": 0.85, "expression": "neutral",
        "palette": {"coat": "#9E3B33", "skin": "#E0A579"},
        "wear": {"hat": {"name": "pirate-hat", "plume": true},
                 "coat": {"name": "coat", "style": "frock", "length": "knee"},
                 "feet": {"name": "tall-boots", "shaft": 0.42}}})");
    ASSERT_EQ(run_fitgate({"build", config, "-o", folder / "x.glb", "--builtin-clips"}).exit_code, 0);
    const Asset asset = read_asset(folder / "x.glb");
    EXPECT_EQ(generated_part(asset.character, "coat").declared.stand_off_m, 0.02F);
    ASSERT_EQ(asset.clips.size(), 6U);
    const auto hips =
        std::ranges::find_if(asset.clips[0].tracks, [](const Track& track) { return !track.translation.empty(); });
    ASSERT_NE(hips, asset.clips[0].tracks.end());
    EXPECT_NEAR(hips->translation.values[0].norm(), 0.54, 0.02);
}

TEST(BuildCommand, WillNotWriteOverItsConfig) {
    const ScratchFolder folder;
    const std::string config = folder.write("a.json", "{}");
    EXPECT_EQ(run_fitgate({"build", config, "-o", config}).exit_code, 2);
    EXPECT_EQ(read_file(config), "{}");
}

TEST(KnobsCommand, PublishesEveryGarmentWithDefaultsThatBuild) {
    const Json schema = Json::parse(run_fitgate({"knobs"}).out);
    std::size_t garments = 0;
    for (const auto& [slot, forms] : schema["properties"]["wear"]["properties"].items()) {
        for (const Json& form : forms["oneOf"]) {
            if (!form.contains("properties")) continue;
            Json config;
            for (const auto& [key, knob] : form["properties"].items()) {
                config["wear"][slot][key] = knob.at(key == "name" ? "const" : "default");
            }
            garments += config_from_json({config, "schema", ""}).wear.size();
        }
    }
    EXPECT_EQ(garments, gen::garment_names({}).size());
}

TEST(ContactSheetCommand, DrawsEachCharacterInItsOwnCell) {
    const ScratchFolder folder;
    const std::string red = folder.write("red.json", R"({"wear": {"top": "robe"}, "palette": {"top": "#FF0000"}})");
    const std::string bare = folder.write("bare.json", "{}");
    ASSERT_EQ(run_fitgate({"contact-sheet", bare, red, "-o", folder / "s.png", "--height", "100"}).exit_code, 0);
    const Image sheet = read_image(folder / "s.png");
    std::array<int, 2> reds{};
    for (int y = 0; y < sheet.height; ++y) {
        for (int x = 0; x < sheet.width; ++x)
            reds[2 * x / sheet.width] += sheet.at(x, y).r > 150 && sheet.at(x, y).g == 0;
    }
    EXPECT_EQ(reds[0], 0);
    EXPECT_GT(reds[1], 500);
    EXPECT_THAT(run_fitgate({"contact-sheet", red, "-o", folder / "s.png", "--clip", "wlak"}).err,
                ::testing::HasSubstr(R"((nearest: "walk"))"));
}

}  // namespace
}  // namespace fitgate::testing
