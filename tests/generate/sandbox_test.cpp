// A script from a stranger's pull request.

#include <fmt/format.h>

#include "tests/generate/scripts.h"

namespace fitgate::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(ScriptSandbox, WithholdsAllThatReachesOutsideOrChangesFromRunToRun) {
    for (const std::string name :
         {"io",           "os",           "require", "package",   "debug",    "load",  "loadfile",
          "dofile",       "print",        "pairs",   "next",      "tostring", "pcall", "collectgarbage",
          "getmetatable", "setmetatable", "rawset",  "coroutine", "string",   "_G"}) {
        EXPECT_THAT(mistake_in(vest_script(fmt::format("local x = {}\n{}", name, plain_vest))),
                    HasSubstr("mine.lua:3: " + name + " is not offered"));
    }
    EXPECT_THAT(mistake_in(vest_script("math.random()")), HasSubstr("mine.lua:3: math.random is not offered"));
    EXPECT_THAT(mistake_in(vest_script("local x = ('x'):rep(1e9)")),
                HasSubstr("mine.lua:3: attempt to index a string"));
    EXPECT_THAT(mistake_in(vest_script("local x = _ENV.os")), HasSubstr("mine.lua:3: os is not offered"));
    EXPECT_EQ(mistake_in(vest_script("assert(type(math.sin(1)) == 'number')\n" + plain_vest)), "");
}

TEST(ScriptSandbox, EndsWhatWouldNotEnd) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"while true do end", "more than 2000000 steps"},
        {"::again:: goto again", "more than 2000000 steps"},
        {"local function f() return f() end f()", "more than 2000000 steps"},
        {"cut({ 'trunk' }, where(function() while true do end end), 'vest')", "more than 2000000 steps"},
        {"local s = 'x' while true do s = s .. s end", "256 kB in one piece"},
        {"local t = {} for i = 1, 1e9 do t[i] = i end", "256 kB in one piece"},
        {"local t while true do t = { t, {}, {}, {} } end", "more than 32 MB"},
        {"local function f() return 1 + f() end f()", "keeps calling itself"},
        {"while true do cut({ 'trunk', 'arms', 'legs' }, above(sole), 'vest') end", "more than"},
        {"while true do ball(centre(chest), 0, 0, 0, 1, 'brass') end", "points"},
        {"local r = above(hip) while true do r = r & r end", "more than 64 bounds"},
    };
    for (const auto& [line, message] : cases)
        EXPECT_THAT(mistake_in(vest_script(line)), AllOf(HasSubstr("mine.lua:3: "), HasSubstr(message))) << line;
    EXPECT_THAT(mistake_in("while true do end"), HasSubstr("mine.lua:1: the script takes more than"));
    EXPECT_EQ(mistake_in(vest_script("for _ = 1, 1e6 do end\n" + plain_vest)), "");
}

TEST(ScriptSandbox, RefusesCompiledLuaAndTextThatIsTooLongOrTooDeep) {
    const std::string sound = vest_script(plain_vest);
    EXPECT_THAT(mistake_in("\x1bLuaT"), HasSubstr("binary chunk"));
    EXPECT_THAT(mistake_in(sound + std::string(100'000, ' ')), HasSubstr("longer than 100 kB"));
    EXPECT_THAT(mistake_in("x = " + std::string(5000, '(')), HasSubstr("mine.lua"));
    EXPECT_EQ(mistake_in(sound + std::string(90'000, ' ')), "");
}

TEST(ScriptSandbox, KeepsNothingFromOneRunToTheNext) {
    const ScratchFolder folder;
    folder.write("garments/mine.lua",
                 vest_script("math.pi = math.pi + 1\nsew(cut({ 'trunk' }, between(hip, hip + math.pi / 2), 'vest'))",
                             "knobs = { flag('unused', false) },"));
    Config config = wearing({{"vest", {"mine"}}});
    config.wardrobe = gen::wardrobe_of(std::array{folder / "garments"});
    const std::vector<Vec3> first = [&] {
        const Character character = build_character(config);
        return generated_part(character, "mine").mesh.positions;
    }();
    config.wear["vest"].knobs["unused"] = true;
    const Character again = build_character(config);
    EXPECT_EQ(generated_part(again, "mine").mesh.positions, first);
}

}  // namespace
}  // namespace fitgate::testing
