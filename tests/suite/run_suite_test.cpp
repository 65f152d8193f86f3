#include "qa/suite/run_suite.h"

#include <csignal>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include "qa/command/terminal.h"
#include "qa/suite/cache.h"
#include "tests/suite/studio.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

Outcome merge_in(const Studio& studio, const std::vector<std::string>& shards) {
    std::vector<std::string> words{"merge", "--out", studio.folder / "reports"};
    for (const std::string& shard : shards) words.push_back(studio.folder / shard);
    return run_fitgate(words);
}

TEST(SweepCache, GivesTheBytesOfARunWithoutItAtAnyThreadCount) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.run({"--no-cache", "--jobs", "1", "--max-images", "1"});
    const auto uncached = studio.reports("reports");
    EXPECT_FALSE(std::filesystem::exists(studio.folder / "cache"));
    studio.run({"--filter", "*long/rest*"});
    for (const int expected_runs : {6, 0}) {
        studio.run({"--max-images", "1"});
        EXPECT_EQ(studio.cases_run(), expected_runs);
        EXPECT_EQ(studio.reports("reports"), uncached);
    }
}

TEST(SweepCache, RerunsOnlyWhatASettingTouches) {
    const Studio studio;
    const std::vector<std::pair<std::string, int>> runs_after{
        {"", 8},
        {R"("overrides": [{"garment": "long", "limits": {"poke.depth_mm": 9}}],)", 4},
        {R"("limits": {"poke.depth_mm": 9},)", 8},
        {R"("fps": 10,)", 4},
        {R"("layers": ["silk"],)", 4},
        {R"("tolerance": 0.5,)", 0}};
    for (const auto& [keys, runs] : runs_after) {
        studio.write_suite(keys);
        studio.run();
        EXPECT_EQ(studio.cases_run(), runs) << keys;
    }
}

TEST(SweepCache, RerunsOnlyTheBodiesOfAConfigWhoseContentChanged) {
    const Studio studio;
    studio.folder.write("suite.json", R"({"gates": "poke", "subjects": [
        {"kind": "generated", "configs": "cast/*.json", "expression": ["happy", "sad"]}]})");
    studio.folder.write("cast/a.json", R"({"wear": {"legs": {"name": "trousers"}}})");
    studio.folder.write("cast/b.json", R"({"wear": {"legs": {"name": "trousers"}}})");
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_EQ(studio.cases_run(), 4);
    studio.folder.write("cast/a.json", R"({"wear": {"legs": {"name": "trousers"}} /* the same */ })");
    studio.folder.write("cast/b.json", R"({"wear": {"feet": {"name": "boots"}}})");
    studio.run();
    EXPECT_EQ(studio.cases_run(), 2);
}

TEST(SweepCache, HoldsNothingForAnotherAnalysis) {
    const ScratchFolder folder;
    Cache(folder / "cache", 1).keep("key", "verdict");
    EXPECT_EQ(Cache(folder / "cache", 1).find("key"), "verdict");
    EXPECT_EQ(Cache(folder / "cache").find("key"), std::nullopt);
}

TEST(SweepCache, TreatsADamagedEntryAsMissing) {
    const Studio studio;
    studio.run();
    const auto first = studio.reports("reports");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(studio.folder / "cache")) {
        if (entry.is_regular_file()) std::filesystem::resize_file(entry.path(), entry.file_size() / 2);
    }
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_EQ(studio.cases_run(), 8);
    EXPECT_EQ(studio.reports("reports"), first);
}

TEST(SweepCache, IsSharedByTwoRunsAtOnce) {
    const Studio studio;
    std::thread other([&] { studio.run({}, "other"); });
    studio.run();
    other.join();
    EXPECT_EQ(studio.reports("other"), studio.reports("reports"));
    studio.run();
    EXPECT_EQ(studio.cases_run(), 0);
}

TEST(Sweep, StoppedHalfwayLeavesTheLastReportsAndResumes) {
    const Studio studio;
    studio.run();
    const auto earlier = studio.reports("reports");
    studio.write_suite(R"("limits": {"poke.depth_mm": 3},)");
    const auto stop = [](const SuiteProgress& progress) {
        if (progress.subjects_done == 2) throw std::domain_error("stopped");
    };
    EXPECT_THROW(run_suite(read_suite(studio.folder / "suite.json", registry()),
                           {{}, studio.folder / "cache", studio.folder / "reports", 0, stop}),
                 std::domain_error);
    EXPECT_EQ(studio.reports("reports"), earlier);
    const Outcome resumed = studio.run();
    EXPECT_EQ(resumed.exit_code, 0) << resumed.err;
    EXPECT_LE(studio.cases_run(), 4);
}

TEST(Sweep, OutOfDiskLeavesEveryEarlierReportAndTheBaseline) {
    const Studio studio;
    studio.run();
    studio.accept("First figures");
    const auto earlier = studio.reports("reports");
    const auto baseline = studio.reports("baselines");
    studio.write_wool_vest(0.016F);
    const auto with_room_for = [](rlim_t bytes, const std::function<Outcome()>& act) {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{bytes, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        Outcome outcome = act();
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        return outcome;
    };
    // Only the last of the reports is too large.
    const Outcome full = with_room_for(15'000, [&] { return studio.run(); });
    EXPECT_EQ(full.exit_code, 3);
    EXPECT_THAT(full.err, HasSubstr("index.html"));
    EXPECT_EQ(studio.reports("reports"), earlier);

    studio.run();
    EXPECT_EQ(with_room_for(300, [&] { return studio.accept("By design"); }).exit_code, 3);
    EXPECT_EQ(studio.reports("baselines"), baseline);
}

TEST(Sweep, ABrokenFileIsOneErrorAndTheRestIsExamined) {
    const Studio studio;
    studio.folder.write("coats/short.glb", "glTF, but cut short");
    studio.folder.write("clips/jump.glb", "no clip");
    const Outcome outcome = studio.run();
    EXPECT_EQ(outcome.exit_code, 2);
    const nlohmann::json results = studio.json();
    EXPECT_EQ(results["counts"]["pass"], 4);
    EXPECT_EQ(results["counts"]["error"], 3);
    ASSERT_EQ(results["errors"].size(), 2U);
    EXPECT_EQ(results["errors"][1]["first_case"], "body+silk+short/rest/load");
    EXPECT_THAT(outcome.err, HasSubstr("short.glb"));
    EXPECT_THAT(outcome.err, HasSubstr("jump.glb"));
}

TEST(SweepShards, MergeIntoTheBytesOfAnUnshardedRun) {
    const Studio studio;
    studio.write_model("vests/silk", tube_file("silk", 0.105F, 0.3F, 0.7F, 0.02F));
    studio.run({"--max-images", "1"});
    studio.accept("By design");
    studio.write_model("vests/silk", tube_file("silk", 0.105F, 0.3F, 0.7F));
    studio.write_wool_vest(0.016F);
    const Outcome whole = studio.run({"--max-images", "3"});
    const auto unsharded = studio.reports("reports");
    EXPECT_THAT(whole.out, HasSubstr("1 fault, 1 fixed"));

    for (const int count : {1, 3, 5}) {
        std::vector<std::string> shards;
        for (int index = count; index > 0; --index) {
            const std::string& out = shards.emplace_back(fmt::format("shards/{}-of-{}", index, count));
            EXPECT_LE(studio.run({"--max-images", "3", "--shard", fmt::format("{}/{}", index, count)}, out).exit_code,
                      1);
        }
        std::filesystem::remove_all(studio.folder / "reports");
        EXPECT_EQ(merge_in(studio, shards).exit_code, 1);
        EXPECT_EQ(studio.reports("reports"), unsharded) << count;
    }
}

TEST(SweepShards, AreRefusedWhenMissingDoubledDamagedOrMismatched) {
    const Studio studio;
    studio.run({"--shard", "1/2"}, "first");
    studio.run({"--shard", "2/2"}, "second");
    studio.run({"--shard", "2/3"}, "of-three");
    studio.run({"--shard", "2/2", "--filter", "*/rest/*"}, "filtered");
    const std::string bytes = studio.text("second/shard.bin");
    studio.folder.write("cut/shard.bin", bytes.substr(0, bytes.size() - 100));
    studio.folder.write("flipped/shard.bin", std::string(bytes).replace(bytes.size() - 100, 4, "flip"));
    studio.write_wool_vest(0.001F);
    studio.run({"--shard", "2/2"}, "changed");

    const std::vector<std::pair<std::string, std::string>> refusals{
        {"first", "both hold shard 1/2"}, {"of-three", "number of shards"},
        {"filtered", "--filter"},         {"cut", "damaged"},
        {"flipped", "damaged"},           {"changed", "content"},
        {"clips", "no shard.bin"}};
    for (const auto& [other, words] : refusals) {
        const Outcome outcome = merge_in(studio, {"first", other});
        EXPECT_EQ(outcome.exit_code, 2) << other;
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }
    EXPECT_THAT(merge_in(studio, {"first"}).err, HasSubstr("Missing shards, of 2: 2"));
    EXPECT_FALSE(std::filesystem::exists(studio.folder / "reports/results.json"));
    EXPECT_EQ(merge_in(studio, {"first", "second"}).exit_code, 0);
    for (const char* shard : {"0/2", "3/2", "2", "1/2x", "-1/2", "1/0"})
        EXPECT_EQ(studio.run({std::string("--shard=") + shard}).exit_code, 2) << shard;
}

TEST(Sweep, ShowsProgressWithTheTimeLeft) {
    EXPECT_EQ(progress_line(880, 3520, 750), "[#####---------------]  25%  880/3520  12:30 left");
}

}  // namespace
}  // namespace fitgate::testing
