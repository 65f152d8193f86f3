// Crashing readers, other runs, kills and full disks.

#include <thread>

#include <nlohmann/json.hpp>

#include "qa/io/folder_lock.h"
#include "qa/io/installation.h"
#include "qa/io/isolated_reading.h"
#include "qa/model/error.h"
#include "tests/suite/studio.h"
#include "tests/support/collada_text.h"
#include "tests/support/gltf_edit.h"
#include "tests/support/shell.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

void write_program(const ScratchFolder& folder, const std::string& name, const std::string& lines) {
    std::filesystem::permissions(folder.write(name, "#!/bin/sh\n" + lines), std::filesystem::perms::owner_all);
}

TEST(HardTimes, AFileThatCrashesItsLibraryIsOneErrorAndTheRestAreRun) {
    const Studio studio;
    studio.folder.write("home/fitgate-sources.txt", data_folder().string());
    write_program(studio.folder, "home/fitgate_reader", "kill -SEGV $$");
    studio.folder.write("odd.dae", collada_text());
    studio.write_model("whole", tube_file("whole", 0.1F, 0, 1));
    studio.folder.write("two.json",
                        R"({"gates": "skin", "subjects": {"kind": "files", "body": ["odd.dae", "whole.glb"]}})");
    const Outcome outcome = run_shell(studio.folder, "FITGATE_HOME=home fitgate run two.json --no-images --json");
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_TRUE(nlohmann::json::accept(outcome.out));
    const nlohmann::json cases = studio.json()["cases"];
    ASSERT_EQ(cases.size(), 2U);
    EXPECT_THAT(cases[0]["reason"].get<std::string>(), HasSubstr("odd.dae: the reader of its format crashed"));
    EXPECT_NE(cases[1]["status"], "error");
    EXPECT_EQ(run_shell(studio.folder, "FITGATE_HOME=home fitgate init . -o found.json").exit_code, 0);
}

TEST(HardTimes, AReaderIsStoppedAtItsCaps) {
    const ScratchFolder folder;
    std::string take =
        "HIERARCHY\nROOT a\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\nEnd Site\n{\n"
        "OFFSET 0 1 0\n}\n}\nMOTION\nFrames: 500000\nFrame Time: 0.001\n";
    for (int frame = 0; frame < 500'000; ++frame) take += "1 2 3\n";
    const std::string file = folder.write("long.bvh", take);
    const ProcessCaps usual = caps_for_reading(take.size());
    EXPECT_EQ(read_in_isolation(file, usual).clips.at(0).tracks.at(0).rotation.values.size(), 500'000U);
    EXPECT_THAT(
        [&] {
            read_in_isolation(file, {1, usual.memory_mib});
        },
        ThrowsMessage<InputError>(HasSubstr("long.bvh: reading it takes more than 0.001 s")));
    EXPECT_THAT(
        [&] {
            read_in_isolation(file, {usual.processor_ms, 16});
        },
        ThrowsMessage<InputError>(HasSubstr("long.bvh: reading it takes more than 16 MiB")));
}

/// Runs the line while this process holds the folder, and lets go once fitgate says that it waits.
void run_behind_a_lock(const Studio& studio, const std::string& held, const std::string& line,
                       const std::function<void()>& meanwhile) {
    FolderLock lock = lock_folder(studio.folder / held);
    std::filesystem::remove(studio.folder / "said");
    std::atomic<bool> has_ended = false;
    std::thread other([&] {
        run_shell(studio.folder, "(" + line + " 2>said)");
        has_ended = true;
    });
    std::error_code absent;
    while (!has_ended && (std::filesystem::file_size(studio.folder / "said", absent) == 0 || absent))
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    meanwhile();
    lock.reset();
    other.join();
    EXPECT_THAT(studio.text("said"), HasSubstr("Waiting for another fitgate"));
}

TEST(HardTimes, ASecondRunWaitsForTheFolder) {
    const Studio studio;
    run_behind_a_lock(studio, "reports", "fitgate run suite.json --no-images",
                      [&] { EXPECT_TRUE(std::filesystem::is_empty(studio.folder / "reports")); });
    EXPECT_TRUE(std::filesystem::exists(studio.folder / "reports/results.json"));
}

TEST(HardTimes, TwoAcceptsAtOnceBothCount) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.run();
    run_behind_a_lock(studio, "baselines/suite",
                      "fitgate accept --baseline baselines/suite --filter '*long*' --reason Second", [&] {
                          EXPECT_EQ(studio.accept("First", {"--filter", "*short*"}).exit_code, 0);
                      });
    EXPECT_THAT(studio.text("baselines/suite/known.tsv"), ::testing::AllOf(HasSubstr("First"), HasSubstr("Second")));
}

TEST(HardTimes, WhatAKillLeftIsRemoved) {
    const Studio studio;
    std::vector<std::string> left;
    for (const std::string folder : {"reports", "reports/images", "baselines/suite", "baselines/suite/pictures"})
        left.push_back(studio.folder.write(folder + "/.fitgate-0badf00d.tmp", "half"));
    const std::string notes = studio.folder.write("baselines/suite/notes.tmp", "mine");
    studio.run();
    studio.accept("As found");
    for (const std::string& file : left) EXPECT_FALSE(std::filesystem::exists(file)) << file;
    EXPECT_TRUE(std::filesystem::exists(notes));
}

TEST(HardTimes, ARunGoesOnWithoutACacheThatItCannotWrite) {
    const Studio studio;
    EXPECT_THAT(studio.run({"--no-cache"}).err, ::testing::Not(HasSubstr("cache")));
    const auto uncached = studio.reports("reports");
    studio.folder.write("cache", "a file in the folder's place");
    const Outcome outcome = studio.run();
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.err, HasSubstr("went on without adding to the cache"));
    EXPECT_EQ(studio.reports("reports"), uncached);
}

TEST(HardTimes, ShardsTellAChangedBufferThatOnlyOneOfThemReads) {
    const Studio studio;
    GltfEdit wool(studio.text("vests/wool.glb"));
    wool.json["buffers"][0]["uri"] = "wool.bin";
    studio.folder.write("vests/wool.glb", wool.json.dump());
    studio.folder.write("vests/wool.bin", wool.binary);
    const auto run_shard = [&](const std::string& index) {
        EXPECT_EQ(studio.run({"--shard", index + "/4"}, index).exit_code, 0);
    };
    for (const char* index : {"1", "2", "3", "4"}) run_shard(index);
    EXPECT_EQ(run_shell(studio.folder, "fitgate merge 1 2 3 4 --out all").exit_code, 0);
    studio.folder.write("vests/wool.bin", wool.binary + "more");
    run_shard("1");
    EXPECT_EQ(run_shell(studio.folder, "fitgate merge 1 2 3 4 --out all").exit_code, 2);
}

TEST(HardTimes, ASlurmSweepKeepsItsShardsIfTheMergeIsKilled) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    write_program(studio.folder, "bin/sbatch", R"sh(
        while [ "${1#--}" != "$1" ]; do
            case $1 in --wait) [ -z "$KILLED" ] || exit 1 ;; esac
            shift
        done
        SLURM_ARRAY_TASK_ID=1 SLURM_CPUS_ON_NODE=1 sh "$@" >/dev/null 2>&1
        echo 7)sh");
    const std::string sweep = R"(PATH="$PWD/bin:$PATH" FITGATE=fitgate ')" +
                              std::filesystem::absolute("scripts/slurm-sweep").string() + "' suite.json 1 out";
    const std::string find_shards = "ls out/shards-*/1/shard.bin";
    EXPECT_EQ(run_shell(studio.folder, sweep).exit_code, 1);
    EXPECT_NE(run_shell(studio.folder, find_shards).exit_code, 0);
    EXPECT_EQ(run_shell(studio.folder, "KILLED=yes " + sweep).exit_code, 3);
    EXPECT_EQ(run_shell(studio.folder, find_shards).exit_code, 0);
}

}  // namespace
}  // namespace fitgate::testing
