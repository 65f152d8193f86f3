#include "qa/judge/fault_views.h"

#include <gmock/gmock.h>

#include "qa/judge/standing.h"
#include "tests/judge/made_up_cases.h"

namespace fitgate::testing {
namespace {

CaseResult case_of_view(const Finding& view) {
    return walk_case("knight", {view}, std::string(gate_of(view)));
}

Baseline baseline_of_view(const Finding& accepted) {
    Baseline baseline;
    baseline.known[case_of_view(accepted).id()].push_back({accepted, "By design"});
    return baseline;
}

Standing standing_of_view(const Finding& view, const Baseline& baseline) {
    return compare_with_baseline({case_of_view(view)}, baseline, 0.1)[0].comparisons[0].standing;
}

TEST(FaultViews, APokeRowServesEveryOtherViewAtAnyBoneAndNoOtherFault) {
    const Baseline baseline = baseline_of_view(knee_fault());
    for (const char* code : {"pose.grind", "pose.through", "fit.cloth-behind", "layer.out-of-order",
                             "armor.skin-through-wall", "chromakey.clip-through"})
        EXPECT_EQ(standing_of_view(knee_view(code, "thigh_l"), baseline), Standing::known) << code;
    for (const char* code : {"fit.too-loose", "armor.collision", "cull.hole"})
        EXPECT_EQ(standing_of_view(knee_view(code), baseline), Standing::fresh) << code;

    Finding of_the_cape = knee_view("pose.grind");
    of_the_cape.outer = "cape";
    EXPECT_EQ(standing_of_view(of_the_cape, baseline), Standing::fresh);
    CaseResult running = case_of_view(knee_view("pose.grind"));
    running.clip = "run";
    EXPECT_EQ(compare_with_baseline({running}, baseline, 0.1)[0].result.status, Status::fail);
}

TEST(FaultViews, AnotherRowServesOnlyAtItsOwnBone) {
    const Baseline baseline = baseline_of_view(knee_view("pose.grind"));
    EXPECT_EQ(standing_of_view(knee_view("chromakey.clip-through"), baseline), Standing::known);
    EXPECT_EQ(standing_of_view(knee_view("chromakey.clip-through", "calf_r"), baseline), Standing::fresh);
}

TEST(FaultViews, AViewIsHeldToItsOwnFiguresOrElseToTheDepth) {
    Baseline baseline = baseline_of_view(knee_fault());
    EXPECT_EQ(standing_of_view(knee_view("pose.grind", "calf_l", 5.4), baseline), Standing::known);
    EXPECT_EQ(standing_of_view(knee_view("pose.grind", "calf_l", 5.6), baseline), Standing::worse);

    Finding seen = knee_view("chromakey.clip-through");
    seen.figures = {{"pixels", 300}, {"area_mm2", 900}};
    EXPECT_EQ(standing_of_view(seen, baseline), Standing::known);
    Figures& recorded = baseline.known.begin()->second[0].views["chromakey"] = seen.figures;
    EXPECT_EQ(standing_of_view(seen, baseline), Standing::known);
    recorded["pixels"] = 200;
    EXPECT_EQ(standing_of_view(seen, baseline), Standing::worse);
}

TEST(FaultViews, TheViewsOfANewFaultDoNotHideBehindTheRowOfAnother) {
    const Baseline baseline = baseline_of_view(knee_fault());
    const std::vector<JudgedCase> judged = compare_with_baseline(
        {walk_case("knight", {knee_fault(), knee_view(knee_fault().code, "calf_r")}),
         walk_case("knight", {knee_view("pose.grind"), knee_view("pose.grind", "calf_r")}, "pose")},
        baseline, 0.1);
    EXPECT_EQ(judged[1].comparisons[0].standing, Standing::known);
    EXPECT_EQ(judged[1].comparisons[1].standing, Standing::fresh);
}

TEST(FaultViews, ARowIsNotFixedWhileAViewOfItFails) {
    const Baseline baseline = baseline_of_view(knee_fault());
    const auto fixed_beside = [&](const std::vector<Finding>& views) {
        return compare_with_baseline({walk_case("knight", {}), walk_case("knight", views, "pose")}, baseline, 0.1)[0]
            .fixed.size();
    };
    EXPECT_EQ(fixed_beside({knee_view("pose.grind")}), 0U);
    EXPECT_EQ(fixed_beside({}), 1U);
}

TEST(FaultViews, AreGroupedUnderPokeByTheirBoneFirst) {
    const std::vector<CaseResult> cases{
        walk_case("knight", {knee_view("pose.grind", "calf_r"), knee_view("pose.through", "foot_l")}, "pose"),
        walk_case("knight", {knee_view("fit.too-loose")}, "fit"),
        walk_case("knight", {knee_fault(), knee_view(knee_fault().code, "calf_r")})};
    std::vector<std::string> faults;
    for (const std::vector<FindingRef>& fault : group_views(cases)) {
        std::string& text = faults.emplace_back();
        for (const FindingRef& ref : fault)
            text += cases[ref.case_index].gate + "@" + finding_at(cases, ref).bone + " ";
    }
    EXPECT_THAT(faults, ::testing::ElementsAre("poke@calf_l pose@foot_l ", "poke@calf_r pose@calf_r ", "fit@calf_l "));
}

}  // namespace
}  // namespace fitgate::testing
