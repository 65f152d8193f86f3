#include <gmock/gmock.h>

#include "qa/judge/standing.h"
#include "tests/judge/made_up_cases.h"

namespace fitgate::testing {
namespace {

Baseline knee_accepted_by(int analysis) {
    Baseline baseline;
    baseline.known["knight/walk/poke"].push_back({knee_fault(), "By design", analysis});
    return baseline;
}

TEST(Remeasured, AFaultStaysKnownOnlyAcrossAnalyses) {
    const std::vector<void (*)(Finding&)> changes{[](Finding& f) { f.figures["depth_mm"] = 50; },
                                                  [](Finding& f) { f.bone = "thigh_l"; },
                                                  [](Finding& f) { f.first_frame = f.frame = f.last_frame = 20; },
                                                  [](Finding& f) { std::swap(f.inner, f.outer); },
                                                  [](Finding& f) { f.code = "poke.buried"; },
                                                  [](Finding& f) { f.inner = "trousers.Denim"; },
                                                  [](Finding& f) { f.inner.clear(); }};
    const Baseline earlier = knee_accepted_by(1);
    const Baseline current = knee_accepted_by(analysis_version);
    for (const auto change : changes) {
        Finding finding = knee_fault();
        change(finding);
        const JudgedCase judged = compare_with_baseline({walk_case("knight", {finding})}, earlier, 0.1)[0];
        EXPECT_EQ(judged.result.status, Status::known);
        EXPECT_EQ(judged.result.reason, "By design (its figures are from an earlier analysis)");
        EXPECT_TRUE(judged.fixed.empty());
        EXPECT_EQ(compare_with_baseline({walk_case("knight", {finding})}, current, 0.1)[0].result.status, Status::fail);
    }
}

TEST(Remeasured, AFaultOfOtherPartsOrAnotherFamilyIsNew) {
    const std::vector<void (*)(Finding&)> changes{
        [](Finding& f) { f.outer = "cape"; },       [](Finding& f) { f.outer = "coattail"; },
        [](Finding& f) { f.outer = "coat.001"; },   [](Finding& f) { f.outer = "trousers.Belt"; },
        [](Finding& f) { f.inner = f.outer = ""; }, [](Finding& f) { f.code = "fit.too-loose"; }};
    const Baseline earlier = knee_accepted_by(1);
    for (const auto change : changes) {
        Finding finding = knee_fault();
        change(finding);
        const JudgedCase judged = compare_with_baseline({walk_case("knight", {finding})}, earlier, 0.1)[0];
        EXPECT_EQ(judged.comparisons[0].standing, Standing::fresh) << finding.outer;
        EXPECT_EQ(judged.fixed.size(), 1U);
    }
}

TEST(Remeasured, APartIsTheSameWholeOrSplitInEitherAnalysis) {
    const auto is_known = [](const std::string& accepted, const std::string& found) {
        Baseline earlier = knee_accepted_by(1);
        earlier.known.begin()->second[0].finding.inner = accepted;
        Finding finding = knee_fault();
        finding.inner = found;
        return compare_with_baseline({walk_case("knight", {finding})}, earlier, 0.1)[0].result.status == Status::known;
    };
    using Names = std::vector<std::pair<std::string, std::string>>;
    for (const auto& [a, b] : Names{{"Body", "Body.Skin"},
                                    {"Body", "Body.Material.001"},
                                    {"Body", "Body.2"},
                                    {"Body.001", "Body.001.Skin"},
                                    {"Body#2", "Body.Skin#2"},
                                    {"hero:Body", "hero:Body.Skin"},
                                    {"hero:Body", "Body.Skin"},
                                    {"hero:Body", "Body"}})
        EXPECT_TRUE(is_known(a, b) && is_known(b, a)) << a << " and " << b;
    for (const auto& [a, b] : Names{{"Body.Eyes", "Body.Skin"},
                                    {"Body", "Body.001.Skin"},
                                    {"Body", "Body#2"},
                                    {"hero:Body", "vest:Body"},
                                    {"hero:Body", "vest:Body.Skin"}})
        EXPECT_FALSE(is_known(a, b) || is_known(b, a)) << a << " and " << b;
}

TEST(Remeasured, OneRowServesEveryPieceViewAndClipOfItsSubjectOnly) {
    const Baseline earlier = knee_accepted_by(1);
    CaseResult running = walk_case("knight", {knee_fault()});
    running.clip = "run";
    for (const JudgedCase& judged :
         compare_with_baseline({walk_case("knight", {knee_fault(), knee_view("poke.buried", "foot_l")}),
                                walk_case("knight", {knee_view("pose.grind", "foot_l", 9)}, "pose"), running},
                               earlier, 0.1))
        EXPECT_EQ(judged.result.status, Status::known) << judged.result.id();
    EXPECT_EQ(compare_with_baseline({walk_case("knigh", {knee_fault()})}, earlier, 0.1)[0].result.status, Status::fail);
}

}  // namespace
}  // namespace fitgate::testing
