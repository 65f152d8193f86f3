#include "qa/generate/script/garment_script.h"

#include <regex>
#include <set>

#include <nlohmann/json.hpp>

#include "qa/generate/wardrobe/pattern.h"
#include "qa/io/glb_writer.h"
#include "tests/generate/scripts.h"
#include "tests/suite/studio.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(GarmentScript, NamesTheLineAndTheNearestValidWord) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"above(wasit)", R"(unknown word "wasit" (nearest: "waist"))"},
        {"cut({ 'trunk' }, above(hip), 'vest', 'outter')", R"(unknown rung "outter" (nearest: "outer"))"},
        {"cut({ 'trunck' }, above(hip), 'vest')", R"((nearest: "trunk"))"},
        {"cut({ 'trunk' }, above(hip), 'vset')", R"((nearest: "vest"))"},
        {"above(1.2)", "Nothing is measured in metres"},
        {"cut({ 'trunk' }, above(hip), 'vest', 0.02)", "snug, next, mid, outer, over"},
        {"above(elbow)", "above cannot use a station of the arm"},
        {"between(chest, hip)", "the lower station first"},
        {"cut({ 'legs' }, above(chest), 'vest')", "no part of these forms is in the region"},
        {"cut({ 'trunk' }, above(hip), below(chest), 'vest', 'mid')", "Join regions with &"},
        {"cut({ 'trunk' }, where(function(at) return at.levle end), 'vest')", R"((nearest: "level"))"},
        {"swell(cut({ 'trunk' }, above(hip), 'vest'), 0 / 0)", "cannot use NaN"},
        {"local c = cut({ 'trunk' }, above(hip), 'vest') sew(c) sew(c)", "on the body already"},
        {"cut({ 'trunk' }, above(hip), 'vest'):sew()", "nothing has methods"},
        {"local x = knobs.opne", R"((nearest: "open"))"},
        {"on(knee, 0)", "trunk"},
        {"local x = nil + 1", "attempt to perform arithmetic"},
        {"if if", "near 'if'"},
    };
    for (const auto& [line, message] : cases) {
        EXPECT_THAT(mistake_in(vest_script(line, "knobs = { flag('open', true) },")),
                    AllOf(HasSubstr("mine.lua:3: "), HasSubstr(message)))
            << line;
    }
}

TEST(GarmentScript, MustDeclareOneGarmentInAKnownVocabulary) {
    const std::string sound = vest_script(plain_vest);
    const std::string unversioned = sound.substr(sound.find('\n'));
    EXPECT_EQ(mistake_in(sound), "");
    EXPECT_THAT(mistake_in(unversioned), HasSubstr("Start it with vocabulary(1)"));
    EXPECT_THAT(mistake_in("vocabulary(2)" + unversioned), HasSubstr("Upgrade fitgate"));
    EXPECT_THAT(mistake_in("vocabulary(1)"), HasSubstr("declares no garment"));
    EXPECT_THAT(mistake_in(sound + unversioned), HasSubstr("a second garment"));
    EXPECT_THAT(mistake_in(vest_script("")), HasSubstr("comes out empty"));
    EXPECT_THAT(mistake_in(vest_script(plain_vest, "knob = {},")), HasSubstr(R"((nearest: "knobs"))"));
}

TEST(GarmentScript, ReadsAsAnEditorOnWindowsSavesIt) {
    const std::string sound = vest_script(plain_vest);
    EXPECT_EQ(encode_glb(wearing_script("\xEF\xBB\xBF" + std::regex_replace(sound, std::regex("\n"), "\r\n"))),
              encode_glb(wearing_script(sound)));
}

TEST(GarmentScript, HasAnnotationsAndAManualForEveryWord) {
    const std::string annotations = read_file("schemas/vocabulary-1.lua");
    const std::string manual = read_file("docs/garments.md");
    std::set<std::string> declared{"assert", "error", "ipairs", "math", "type"};
    const std::regex declaration(R"(\n(?:function )?(\w+)(?:\(| =))");
    for (std::sregex_iterator match(annotations.begin(), annotations.end(), declaration), end; match != end; ++match)
        declared.insert(match->str(1));
    EXPECT_THAT(declared, ::testing::UnorderedElementsAreArray(gen::vocabulary_names()));
    for (const std::string& name : declared)
        EXPECT_THAT(manual, ::testing::AnyOf(HasSubstr("`" + name + "`"), HasSubstr("`" + name + "(")));
    for (const auto names : {gen::zone_names(), gen::slot_names()}) {
        for (const std::string& name : names) EXPECT_THAT(annotations, HasSubstr("| \"" + name + "\""));
    }
}

TEST(Pattern, LiesOnEveryBodyWhereClothCutFromThatBodyDoes) {
    const auto cut_from = [](const gen::Body& body) {
        gen::Sheet cloth = gen::cut_forms(
            body, {gen::Form::trunk, gen::Form::arms, gen::Form::drape},
            gen::between(gen::knee + 0.3F, gen::shoulder + 0.6F) & gen::within(gen::elbow + 0.4F), gen::Zone::top);
        gen::cut_away(cloth, gen::in_front(50) & gen::wedge(gen::waist, 0.1F, gen::shoulder, 0.7F));
        return cloth;
    };
    const gen::Sheet drafted = cut_from(gen::dress_form());
    for (const Config& config : on_every_body({})) {
        const gen::Body body = gen::make_body(gen::Physique(config));
        const gen::Sheet laid = gen::laid_on(body, drafted, 0.02F);
        gen::Sheet direct = cut_from(body);
        ASSERT_EQ(laid.points.size(), direct.points.size());
        float furthest_m = 0;
        for (std::size_t i = 0; i < laid.points.size(); ++i) {
            direct.points[i].lift_m = 0.02F;
            furthest_m = std::max(furthest_m, (laid.points[i].position_m() - direct.points[i].position_m()).norm());
        }
        EXPECT_LT(furthest_m, 2e-6F);
    }
}

TEST(GarmentFolders, ReplaceBuiltInGarmentsAndAreListedByKnobs) {
    const ScratchFolder folder;
    folder.write("near/braces.lua", vest_script(plain_vest, "knobs = { number('slack', 1, 0, 2) },"));
    folder.write("far/braces.lua", "broken");
    const std::string config =
        folder.write("a.json", R"({"garments": "near", "wear": {"vest": {"name": "braces", "slack": 2}}})");
    EXPECT_EQ(run_fitgate({"build", config, "--garments", folder / "far", "-o", folder / "a.glb"}).err, "");
    for (const std::string& place : {config, folder / "near"})
        EXPECT_THAT(run_fitgate({"knobs", place}).out, HasSubstr("slack"));
    EXPECT_THAT(run_fitgate({"knobs"}).out, ::testing::Not(HasSubstr("slack")));
    EXPECT_THAT(run_fitgate({"build", folder.write("b.json", R"({"garments": "naer"})"), "-o", folder / "b.glb"}).err,
                HasSubstr("b.json: garments: \"naer\" holds no .lua file"));
}

TEST(GarmentFolders, RerunOrBreakOnlyThoseWhoWearAnEditedScript) {
    const Studio studio;
    studio.folder.write("suite.json", R"({"gates": "poke", "subjects": [
        {"kind": "generated", "configs": "cast/*.json", "garments": "garments", "build": [0.8, 1.2]}]})");
    for (const std::string name : {"a", "b"}) {
        studio.folder.write("garments/" + name + ".lua", vest_script(plain_vest));
        studio.folder.write("cast/" + name + ".json", R"({"wear": {"vest": ")" + name + "\"}}");
    }
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_EQ(studio.cases_run(), 4);
    studio.folder.write("garments/a.lua", vest_script("sew(cut({ 'trunk' }, between(hip, ribs), 'vest'))"));
    studio.run();
    EXPECT_EQ(studio.cases_run(), 2);
    studio.folder.write("garments/a.lua", vest_script("above(wasit)"));
    EXPECT_EQ(studio.run().exit_code, 2);
    const nlohmann::json results = studio.json();
    for (const auto& result : results["cases"])
        EXPECT_NE(result["status"] == "error", result["id"].get<std::string>().starts_with("b:")) << result["id"];
}

TEST(GarmentScript, ThatOfTheManualFitsEveryBodyUntilItIsTakenInAndThenHasOneCause) {
    const std::string manual = read_file("docs/garments.md");
    const Studio studio;
    const std::regex listing(R"(This is `([^`]+)`:\n\n```\w+\n([^`]*)```)");
    for (std::sregex_iterator match(manual.begin(), manual.end(), listing), end; match != end; ++match)
        studio.folder.write(match->str(1), match->str(2));
    studio.folder.write("suite.json", studio.text("sweep.json"));
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_GE(studio.cases_run(), 64);

    std::string script = studio.text("garments/jerkin.lua");
    studio.folder.write(
        "garments/jerkin.lua",
        script.insert(
            script.find("sew(cloth)"),
            "swell(cloth, function(at) return -2 * ramp(at.level, ribs, waist) * ramp(at.level, hip, waist) end) "));
    EXPECT_EQ(studio.run().exit_code, 1);
    EXPECT_EQ(studio.json()["causes"].size(), 1U);
}

}  // namespace
}  // namespace fitgate::testing
