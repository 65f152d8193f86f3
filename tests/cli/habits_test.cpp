#include <csignal>

#include <nlohmann/json.hpp>

#include "qa/cli/command_line.h"
#include "qa/io/crash_blame.h"
#include "qa/io/glb_writer.h"
#include "qa/io/installation.h"
#include "qa/io/staged_file.h"
#include "tests/support/limbs.h"
#include "tests/support/shell.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Habits : public ::testing::Test {
protected:
    Habits() {
        GTEST_FLAG_SET(death_test_style, "fast");
        folder.write("body.glb", encode_glb(limb_character({arm_part(with_lump(arm_radius_m, 0.02F))})));
        folder.write("sleeve.glb", encode_glb(limb_character({sleeve_part()})));
    }

    std::vector<std::string> files_in(const std::string& name) const {
        std::vector<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(folder / name))
            names.push_back(entry.path().filename().string());
        return names;
    }

    ScratchFolder folder;
    std::string check = "fitgate check body.glb sleeve.glb --gates poke --no-images";
};

TEST_F(Habits, EveryCommandsHelpEndsWithAnExample) {
    std::vector<Command> commands;
    for (const Feature& feature : all_features())
        commands.insert(commands.end(), feature.commands.begin(), feature.commands.end());
    for (const Command& command : commands) {
        const Outcome help = run_fitgate({command.name, "--help"});
        EXPECT_EQ(help.exit_code, 0);
        EXPECT_THAT(help.out, HasSubstr(std::string("fitgate ") + command.name));
        EXPECT_THAT(help.out, HasSubstr("Example:"));
        EXPECT_EQ(run_fitgate({"help", command.name}).out, help.out);
    }
    EXPECT_EQ(run_fitgate({"--version"}).out, "fitgate " + std::string(fitgate_version()) + "\n");
    EXPECT_THAT(run_fitgate({}).err, HasSubstr("Examples:"));
    EXPECT_THAT(run_fitgate({"explain", "poke.tuk"}).err, HasSubstr("nearest: \"poke.tuck\""));
}

TEST_F(Habits, JsonIsAllThatStandardOutputHolds) {
    folder.write("suite.json",
                 R"({"gates": "poke", "subjects": {"kind": "files", "body": "body.glb", "wear": "sleeve.glb"}})");
    folder.write("take.bvh", read_file("fixtures/takes/mixamo.bvh"));
    const std::vector<std::pair<std::string, std::string>> keys{
        {check, "cases"},
        {"fitgate check gone.glb", "error"},
        {"fitgate check body.glb --no-such-flag", "error"},
        {"fitgate run suite.json --list", "cases"},
        {"fitgate run suite.json --no-images", "causes"},
        {"fitgate accept --reason test", "accepted"},
        {"fitgate explain", "gates"},
        {"fitgate validate --src take.bvh", "cases"},
        {"fitgate retarget --src take.bvh --out take.glb", "cases"},
        {"fitgate convert --src gone.fbx --id gone", "cases"},
        {"fitgate loop-qc --src take.glb", "cases"},
        {"fitgate profile --src take.glb", "clips"},
        {"fitgate verify-target --game-rig take.glb", "drift"},
    };
    for (const auto& [line, key] : keys) {
        const Outcome outcome = run_shell(folder, line + " --json");
        const nlohmann::json json = nlohmann::json::parse(outcome.out, nullptr, false);
        EXPECT_TRUE(json.contains(key) && json["schema"] == 1) << line << '\n' << outcome.out << outcome.err;
    }
}

TEST_F(Habits, ColourIsOnlyForATerminalWithoutNoColor) {
    if (run_shell(folder, "script -qec true /dev/null").exit_code != 0)
        GTEST_SKIP() << "util-linux's script is missing.";
    const std::string on_terminal = " TERM=xterm script -qec '" + check + "' /dev/null";
    EXPECT_THAT(run_shell(folder, "NO_COLOR=" + on_terminal).out, HasSubstr("\033[31mFAIL"));
    EXPECT_THAT(run_shell(folder, "CI=1 NO_COLOR=1" + on_terminal).out,
                ::testing::AllOf(HasSubstr("FAIL"), Not(HasSubstr("\033"))));
    EXPECT_THAT(run_shell(folder, check).out, Not(HasSubstr("\033")));
}

TEST_F(Habits, AnInterruptionFinishesTheWriteInHandAndRemovesStagedFiles) {
    const auto interrupted = [&] {
        std::signal(SIGINT, SIG_DFL);
        handle_interruptions();
        StagedFile staged(folder / "out/staged");
        staged.write("half");
        {
            const Uninterrupted writing;
            std::raise(SIGINT);
            write_atomically(folder / "out/whole", "whole");
        }
        write_atomically(folder / "out/too-late", "never");
    };
    EXPECT_EXIT(interrupted(), ::testing::KilledBySignal(SIGINT), "");
    EXPECT_THAT(files_in("out"), ElementsAre("whole"));
}

TEST_F(Habits, ACrashIsBlamedOnAFileOnlyWhileItIsBeingRead) {
    const auto crash = [](bool while_reading) {
        handle_reader_crashes(exit_rejected);
        std::optional<BlameForCrash> blame(Path("odd.fbx"));
        if (!while_reading) blame.reset();
        std::raise(SIGSEGV);
    };
    EXPECT_EXIT(crash(true), ::testing::ExitedWithCode(exit_rejected), "odd.fbx: the reader");
    EXPECT_EXIT(crash(false), ::testing::KilledBySignal(SIGSEGV), "");
}

TEST_F(Habits, TheImageModuleIsNeededOnlyForAPicture) {
    folder.write("home/fitgate-sources.txt", data_folder().string());
    Part masked = sleeve_part();
    masked.mesh.materials[0].alpha_mode = AlphaMode::mask;
    folder.write("sleeve.glb", encode_glb(limb_character({masked})));
    EXPECT_EQ(run_shell(folder, "FITGATE_HOME=home " + check).exit_code, exit_failed);
    const Outcome pictured = run_shell(folder, "FITGATE_HOME=home fitgate check body.glb sleeve.glb");
    EXPECT_EQ(pictured.exit_code, exit_broken);
    EXPECT_THAT(pictured.err, HasSubstr("fitgate_images"));
}

TEST_F(Habits, FacesAreThoseOfTheFaultAsTheFileNumbersThem) {
    ASSERT_EQ(run_shell(folder, check + " --faces").exit_code, exit_failed);
    const nlohmann::json fault = nlohmann::json::parse(read_file(folder / "reports/faces.json"))["faults"].at(0);
    const Mesh mesh = arm_part(with_lump(arm_radius_m, 0.02F)).mesh;
    EXPECT_EQ(fault["part"], "body");
    EXPECT_GT(fault["faces"].size(), 10U);
    for (const std::size_t face : fault["faces"])
        EXPECT_LT(
            (centre_of(corners_of(mesh.positions, mesh.triangles.at(face))) - Vec3(0.15F, arm_height_m, 0.06F)).norm(),
            0.04F);
}

}  // namespace
}  // namespace fitgate::testing
