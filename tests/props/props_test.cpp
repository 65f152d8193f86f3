#include "qa/generate/generator.h"
#include "qa/io/glb_writer.h"
#include "qa/motion/sampling.h"
#include "qa/props/mount.h"
#include "qa/props/prop_file.h"
#include "tests/support/harness.h"
#include "tests/support/schemas.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

TEST(PropMounting, RepeatsTheMorphsOfAClipThatIsShorterThanTheRoutine) {
    Character soldier = build_character({});
    const PropMount mount(soldier, read_prop("fixtures/props/rifle.json"));
    const Clip blink{"blink", {}, {{"blink", {Interpolation::linear, {0, 0.5F, 1}, {0, 1, 0}}}}};
    const Clip solved = mount.solve(blink, {"", {{0, 0}, {2, 0}}}).clip;
    for (const float time_s : {0.5F, 1.5F}) EXPECT_NEAR(sample(solved.morph_tracks.at(0).weight, time_s), 1, 0.01F);
}

TEST(PropFile, IsWhatItsSchemaSaysAndRefusesMistakesByName) {
    EXPECT_EQ(schema_problems("prop", read_file("fixtures/props/rifle.json")), "");
    const ScratchFolder folder;
    const std::string soldier = folder.write("soldier.glb", encode_glb(build_character({})));
    const auto refusal = [&](const std::string& keys, const std::string& flag = "--scale=1") {
        const Outcome outcome =
            run_fitgate({"attach", soldier, folder.write("prop.json", R"({"mesh": "builtin:rifle", )" + keys + "}"),
                         flag, "-o", folder / "out.glb"});
        EXPECT_EQ(outcome.exit_code, 2) << keys;
        return outcome.err;
    };
    EXPECT_THAT(keys_offered_in(refusal(R"("grisp": 1)")), ::testing::UnorderedElementsAreArray(schema_keys("prop")));
    EXPECT_THAT(refusal(R"("schema": 2)"), HasSubstr("Upgrade fitgate"));
    EXPECT_THAT(refusal(R"("socket": "spine_3")"), HasSubstr(R"(nearest: "spine_03")"));
    EXPECT_THAT(refusal(R"("axis": [0, 0, 0])"), HasSubstr("prop.json: axis"));
    EXPECT_THAT(refusal(R"("grips": {"a": {"hand": "left", "at": [0, 0, 0]}, "b": {"hand": "left", "at": [0, 1, 0]}})"),
                HasSubstr("two grips at once"));
    EXPECT_THAT(refusal(R"("poses": {"p": {"grips": ["none"]}})"), HasSubstr("poses.p.grips[0]"));
    EXPECT_THAT(refusal(R"("scale": 1)", "--at=1,2"), HasSubstr("--at: cannot read"));
    EXPECT_THAT(refusal(R"("scale": 1)", "--at=1,2,3x"), HasSubstr("--at: cannot read"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out.glb"));
}

}  // namespace
}  // namespace fitgate::testing
