#include <gmock/gmock.h>

#include "qa/judge/standing.h"
#include "qa/model/error.h"
#include "tests/judge/made_up_cases.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

const Baseline one_known_knee{{{"knight/walk/poke", {{knee_fault(), "By design"}}}}};

JudgedCase judged_knight(std::vector<Finding> findings) {
    return compare_with_baseline({walk_case("knight", std::move(findings))}, one_known_knee, default_tolerance)[0];
}

TEST(Standing, IsKnownOnlyWhileTheFaultStaysAsAccepted) {
    const std::vector<std::pair<Standing, void (*)(Finding&)>> changes{
        {Standing::known, [](Finding& f) { f.figures["depth_mm"] = 5.4; }},
        {Standing::known, [](Finding& f) { f.figures["depth_mm"] = 3; }},
        {Standing::worse, [](Finding& f) { f.figures["depth_mm"] = 5.6; }},
        {Standing::worse, [](Finding& f) { f.figures["area_mm2"] = 450; }},
        {Standing::known, [](Finding& f) { f.last_frame = 13; }},
        {Standing::worse, [](Finding& f) { f.last_frame = 14; }},
        {Standing::known, [](Finding& f) { f.position_m.z() += 0.08F; }},
        {Standing::moved, [](Finding& f) { f.position_m.z() += 0.12F; }},
        {Standing::moved, [](Finding& f) { f.bone = "calf_r"; }},
        {Standing::moved, [](Finding& f) { f.first_frame = f.frame = f.last_frame = 20; }},
        {Standing::fresh, [](Finding& f) { f.outer = "cape"; }},
        {Standing::fresh, [](Finding& f) { f.code = "poke.other"; }}};
    for (const auto& [standing, change] : changes) {
        Finding finding = knee_fault();
        change(finding);
        const JudgedCase judged = judged_knight({finding});
        EXPECT_EQ(judged.comparisons[0].standing, standing);
        EXPECT_EQ(judged.result.status, standing == Standing::known ? Status::known : Status::fail);
        EXPECT_EQ(judged.fixed.size(), standing == Standing::fresh ? 1U : 0U);
    }
}

TEST(Standing, IsNotWorseForPeakingLaterBetweenTwoFrames) {
    Finding finding = knee_fault();
    finding.figures["past_frame_ms"] = 8;
    const Baseline baseline{{{"knight/walk/poke", {{finding, "By design"}}}}};
    finding.figures["past_frame_ms"] = 25;
    EXPECT_EQ(compare_with_baseline({walk_case("knight", {finding})}, baseline, 0.1)[0].result.status, Status::known);
}

TEST(Standing, OneAcceptedFaultExcusesOnlyOneFinding) {
    Finding other_knee = knee_fault();
    other_knee.bone = "calf_r";
    const JudgedCase judged = judged_knight({other_knee, knee_fault(), knee_fault()});
    EXPECT_EQ(judged.result.status, Status::fail);
    EXPECT_EQ(judged.comparisons[0].standing, Standing::fresh);
    EXPECT_EQ(judged.comparisons[1].standing, Standing::known);
    EXPECT_EQ(judged.comparisons[2].standing, Standing::fresh);
}

TEST(Standing, ACaseThatWasNotExaminedFixesNothing) {
    EXPECT_EQ(judged_knight({}).fixed.size(), 1U);
    for (const Status status : {Status::skipped, Status::error}) {
        const JudgedCase judged =
            compare_with_baseline({CaseResult{"knight", "walk", "poke", status}}, one_known_knee, 0.1)[0];
        EXPECT_TRUE(judged.fixed.empty());
        EXPECT_EQ(judged.result.status, status);
    }
}

TEST(Drift, IsEitherEndOfARangePastToleranceOverTheSameCases) {
    const auto drifts = [](std::size_t cases, FigureRange range) {
        return find_drift("g", {2, {{"gap_mm", {10, 20}}}}, {cases, {{"gap_mm", range}}}, 0.1).size();
    };
    EXPECT_EQ(drifts(2, {9.1, 21.9}), 0U);
    EXPECT_EQ(drifts(2, {10, 22.1}), 1U);
    EXPECT_EQ(drifts(2, {8.9, 20}), 1U);
    EXPECT_EQ(drifts(1, {20, 20}), 0U);
}

TEST(Drift, IsNotLookedForAcrossAnalyses) {
    const PassingFigures found{2, {{"gap_mm", {10, 40}}}};
    EXPECT_EQ(find_drift("g", {2, {{"gap_mm", {10, 20}}}, analysis_version}, found, 0.1).size(), 1U);
    EXPECT_EQ(find_drift("g", {2, {{"gap_mm", {10, 20}}}, 1}, found, 0.1).size(), 0U);
}

TEST(BaselineText, OpensFormat1AsAnalysis1AndKeepsThatWhenWritten) {
    const BaselineText released{
        "# fitgate baseline 1\n"
        "# case\tcode\tinner\touter\tbone\tfirst, worst and last frame\tposition_m\tfigures\treason\n"
        "knight/walk/poke\tpoke.cloth-through-cloth\ttrousers\tcoat\tcalf_l\t7 9 11\t0.10 0.50 -0.25\t"
        "area_mm2=400 depth_mm=5\tBy design\n",
        "# fitgate baseline 1\n# family/clip/gate\tcases\tfigures\nknight/walk/fit\t3\tframes=31\n"};
    const Baseline opened = parse_baseline(released, "b");
    EXPECT_THAT(format_baseline(opened).known, ::testing::StartsWith("# fitgate baseline 3\n"));
    for (const Baseline& baseline : {opened, parse_baseline(format_baseline(opened), "b")}) {
        const KnownFault& row = baseline.known.at("knight/walk/poke").at(0);
        EXPECT_EQ(row.analysis, 1);
        EXPECT_EQ(row.reason, "By design");
        EXPECT_EQ(row.finding.figures, knee_fault().figures);
        EXPECT_EQ(baseline.passing.at("knight/walk/fit").analysis, 1);
    }
    EXPECT_EQ(parse_baseline(format_baseline(one_known_knee), "b").known.begin()->second[0].analysis, analysis_version);
}

TEST(BaselineText, KeepsAnyNameAndReadsTheSameFromWindows) {
    Baseline baseline = one_known_knee;
    Finding odd = knee_fault();
    odd.inner = "tab\there\\";
    odd.bone.clear();
    baseline.known["#1 é/walk/poke"] = {{odd, "line\nbreak", analysis_version, {{"chromakey", {{"pixels", 230}}}}}};
    baseline.passing["knight/walk/fit"] = {3, {{"gap_mm", {-1.5, 12345}}, {"frames", {31, 31}}}};
    const BaselineText text = format_baseline(baseline);
    EXPECT_THAT(text.known, HasSubstr("\nknight/walk/poke\tpoke.cloth-through-cloth\ttrousers\tcoat\tcalf_l\t7 9 11\t"
                                      "0.10 0.50 -0.25\tarea_mm2=400 depth_mm=5\t-\t" +
                                      std::to_string(analysis_version) + "\tBy design\t-\n"));
    EXPECT_THAT(text.known, HasSubstr("\tchromakey.pixels=230\t"));
    EXPECT_THAT(text.passing, HasSubstr("\nknight/walk/fit\t3\tframes=31 gap_mm=-1.5..12345\t"));

    BaselineText windows{"", text.passing};
    for (const char letter : text.known) windows.known += letter == '\n' ? " \r\n" : std::string(1, letter);
    const Baseline read = parse_baseline(windows, "b");
    EXPECT_EQ(read.known.at("#1 é/walk/poke")[0].finding.inner, odd.inner);
    EXPECT_EQ(format_baseline(read).known, text.known);
    EXPECT_EQ(format_baseline(read).passing, text.passing);
}

TEST(BaselineText, ReadsBackTheFiguresOfAnExplodedMesh) {
    const Baseline baseline{{{"knight/walk/poke", {{knee_fault(1e18), "For now"}}}}};
    const Baseline read = parse_baseline(format_baseline(baseline), "b");
    EXPECT_EQ(read.known.at("knight/walk/poke")[0].finding.figures.at("depth_mm"), 1e18);
}

TEST(BaselineText, RefusesANewerVersionAConflictAndABadLine) {
    const std::string good = format_baseline(one_known_knee).known;
    const auto ending_in = [&](const std::string& fields) { return good.substr(0, good.find("\t-\t")) + fields; };
    const std::vector<std::pair<std::string, std::string>> bad{
        {"# fitgate baseline 4\n", "version 4"},
        {ending_in("\t-\t1\tWhy\t30 0"), "line 3: the footprint"},
        {ending_in("\t-\t999\tWhy\t-"), "line 3: these figures are of analysis 999"},
        {ending_in("\t-\t0\tWhy\t-"), "line 3: expected a whole number"},
        {ending_in("\tpixels=4\t1\tWhy\t-"), "line 3: expected gate.figure"},
        {"case\tcode\n", "line 1"},
        {good + "<<<<<<< HEAD\n", "line 4: a merge"},
        {good + "a\tb\n", "line 4: expected 12"},
        {std::string(good).replace(good.find("=5"), 2, "=nan"), "\"nan\" is not a number"}};
    for (const auto& [text, words] : bad) {
        const BaselineText files{text};
        EXPECT_THAT([&] { parse_baseline(files, "b"); }, ::testing::ThrowsMessage<InputError>(HasSubstr(words)));
    }
}

}  // namespace
}  // namespace fitgate::testing
