// The commands in the manual: all of them must parse, and those of the main pages must run.

#include <regex>
#include <sstream>

#include <fmt/format.h>

#include "qa/cli/command_line.h"
#include "qa/generate/config_file.h"
#include "qa/generate/generator.h"
#include "qa/io/file_glob.h"
#include "qa/io/glb_writer.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/names.h"
#include "qa/motion/builtin_clips.h"
#include "tests/generate/cast.h"
#include "tests/support/fbx_text.h"
#include "tests/support/shell.h"

namespace fitgate::testing {
namespace {

/// What is wrong with these words as a command line, without running it; empty if nothing.
std::string usage_problem(const std::vector<std::string>& words) {
    std::ostringstream help;
    std::ostringstream problem;
    run_command_line(words, {help, problem}, {}, true);
    return problem.str();
}

/// The lines of a page's code blocks that run fitgate, with continued lines joined.
std::vector<std::string> commands_on_page(const Path& page) {
    std::istringstream text(read_file(page));
    std::vector<std::string> commands;
    bool is_fenced = false;
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("```")) is_fenced = !is_fenced;
        if (!is_fenced && !line.starts_with("    ")) continue;
        for (std::string more; line.ends_with('\\') && std::getline(text, more);)
            line.replace(line.size() - 1, 1, more);
        line.erase(0, line.find_first_not_of(' '));
        for (std::size_t at = 0; (at = line.find("build/fitgate ")) != std::string::npos;) line.erase(at, 6);
        if (line.starts_with("fitgate ")) commands.push_back(line);
    }
    return commands;
}

/// The shell splits the line, and a stand-in for fitgate keeps the words of each call.
void expect_to_parse(const std::string& line) {
    const ScratchFolder folder;
    run_shell(folder, R"(fitgate() { printf '%s\n' "$@" '<end>' >>)" + std::string("words; }\n") + line);
    std::istringstream text(read_file(folder / "words"));
    std::vector<std::string> words;
    for (std::string word; std::getline(text, word);) {
        if (word != "<end>") {
            words.push_back(word);
        } else {
            EXPECT_EQ(usage_problem(std::exchange(words, {})), "") << line;
        }
    }
}

/// Small stand-ins for the files that the pages name.
void lay_out_studio(const ScratchFolder& folder) {
    Character dressed = build_character(wearing({{"top", {"t-shirt"}}, {"legs", {"trousers"}}}));
    const auto only = [&](const std::function<bool(const Part&)>& is_wanted) {
        Character character = dressed;
        std::erase_if(character.parts, std::not_fn(is_wanted));
        for (Part& part : character.parts) part.declared = {part.role};
        return character;
    };
    const auto garment = [&](const std::string& name) {
        return only([&](const Part& part) { return part.name == name; });
    };
    const BakedClip walk = canonical_walk(12);
    for (const std::string place : {"", "assets/"}) {
        for (const std::string extension : {".gltf", ".glb"}) {
            if (!place.empty() && extension == ".gltf") continue;
            folder.write(fmt::format("{}body{}", place, extension),
                         encode_glb(only([](const Part& part) { return part.role == Role::skin; })));
            folder.write(fmt::format("{}{}{}", place, extension == ".glb" ? "coat" : "shirt", extension),
                         encode_glb(garment("t-shirt")));
        }
    }
    folder.write("assets/cape.glb", encode_glb(garment("trousers")));
    folder.write("trousers.fbx",
                 fbx_text({garment("trousers"),
                           {"none", {{0, {Interpolation::linear, {0, 0.1F}, {Vec3::Zero(), Vec3::Zero()}}}}}}));
    folder.write("walk.glb",
                 encode_glb({"rig", canonical_skeleton()}, std::vector{to_keyed_clip(canonical_skeleton(), walk)}));
    for (const char* name : {"character.glb", "lod0.glb", "lod1.glb"}) folder.write(name, encode_glb(dressed));

    const ForeignTake take = foreign_take(walk);
    for (const char* name : {"walk.fbx", "jab.fbx", "hook.fbx", "exchange/incoming-fbx/wave.fbx"})
        folder.write(name, fbx_text(take));
    std::vector<Clip> library{take.clip, take.clip};
    library[0].name = "Idle";
    library[1].name = "Run";
    folder.write("library.glb", encode_glb(take.character, library));
    folder.write("walk.bvh", read_file("fixtures/takes/cc_base.bvh"));
    for (const std::string name : {"pirate-captain", "ranger"})
        folder.write("fixtures/cast/" + name + ".json", read_file("fixtures/cast/" + name + ".json"));
    folder.write("nightly.json",
                 R"({"gates": "seam", "subjects": {"kind": "generated", "configs": "fixtures/cast/*.json"}})");
}

TEST(Manual, EveryCommandInItAndInTheHelpParses) {
    std::vector<Path> pages = expand_glob(".", "docs/*.md");
    pages.emplace_back("README.md");
    for (const Path& page : pages) {
        for (const std::string& line : commands_on_page(page)) expect_to_parse(line);
    }
    for (const Feature& feature : all_features()) {
        for (const Command& command : feature.commands) expect_to_parse(command.example);
    }
    EXPECT_NE(usage_problem({"check", "a.glb", "--no-such-flag"}), "");
}

/// As GitHub makes them.
std::set<std::string> anchors_of(const Path& page) {
    std::set<std::string> anchors{""};
    std::istringstream text(read_file(page));
    for (std::string line; std::getline(text, line);) {
        if (!line.starts_with('#') || line.find("# ") == std::string::npos) continue;
        std::string anchor = to_lower(line.substr(line.find(' ') + 1));
        std::ranges::replace(anchor, ' ', '-');
        std::erase_if(anchor,
                      [](unsigned char letter) { return std::ispunct(letter) != 0 && letter != '-' && letter != '_'; });
        anchors.insert(anchor);
    }
    return anchors;
}

TEST(Manual, EveryLinkAndPathInItLeadsSomewhere) {
    std::vector<Path> pages = expand_glob(".", "docs/*.md");
    pages.insert(pages.end(), {"README.md", "baselines/README.md", "reports/README.md"});
    const std::regex reference(
        R"(\]\((?!http)([^)#]*)#?([^)]*)\)|`((?:qa|gates|tests|scripts|schemas|cmake)/[-a-z_./]*)`)");
    int found = 0;
    for (const Path& page : pages) {
        const std::string text = read_file(page);
        for (std::sregex_iterator match(text.begin(), text.end(), reference), end; match != end; ++match, ++found) {
            const Path target = (*match)[3].matched     ? Path(match->str(3))
                                : match->length(1) == 0 ? page
                                                        : page.parent_path() / match->str(1);
            EXPECT_TRUE(std::filesystem::exists(target) &&
                        (match->length(2) == 0 || anchors_of(target).contains(match->str(2))))
                << page << ": " << match->str();
        }
    }
    EXPECT_GT(found, 100);
}

TEST(Help, StartsWithTheFiveCommandsThatMostPeopleNeed) {
    EXPECT_THAT(run_fitgate({"--help"}).out,
                ::testing::ContainsRegex(
                    "Start here:\n  check [^\n]*\n  init [^\n]*\n  run [^\n]*\n  accept [^\n]*\n  fix [^\n]*\n\n"));
}

class ManualPage : public ::testing::TestWithParam<const char*> {};

TEST_P(ManualPage, RunsFromTopToBottom) {
    const ScratchFolder folder;
    lay_out_studio(folder);
    const std::vector<std::string> commands = commands_on_page(GetParam());
    EXPECT_FALSE(commands.empty());
    for (const std::string& line : commands) {
        const Outcome outcome = run_shell(folder, line);
        EXPECT_LE(outcome.exit_code, exit_failed) << line << '\n' << outcome.out << outcome.err;
    }
}

INSTANTIATE_TEST_SUITE_P(Main, ManualPage,
                         ::testing::Values("README.md", "docs/install.md", "docs/checking.md", "docs/gates.md",
                                           "docs/suites.md", "docs/takes.md", "docs/retargeting.md",
                                           "docs/generator.md"));

}  // namespace
}  // namespace fitgate::testing
