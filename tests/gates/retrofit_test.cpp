#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

CaseResult retrofit_sleeve(float radius_m) {
    ExamPlan plan;
    plan.published = std::make_shared<Character>(limb_character({arm_part(), sleeve_part(0.06F)}));
    return run_gate("retrofit", limb_character({arm_part(), sleeve_part(radius_m)}), {}, plan)[0];
}

TEST(RetrofitGate, FailsAnOutlineThatHasGrownAndNamesThePart) {
    const CaseResult grown = retrofit_sleeve(0.07F);
    ASSERT_THAT(codes_of(grown), ::testing::ElementsAre("retrofit.silhouette"));
    EXPECT_EQ(grown.findings[0].outer, "sleeve");
    EXPECT_LT(grown.metrics.at("worst_iou"), 80.0 / 90);
    EXPECT_EQ(retrofit_sleeve(0.0603F).status, Status::pass);
}

TEST(RetrofitGate, HoldsTheTriangleBudgetAndSkipsWithNothingToCompare) {
    const Character character = limb_character({arm_part(), sleeve_part()});
    const auto with_budget = [&](std::size_t triangles) {
        ExamPlan plan;
        plan.limits.settings = {
            registry().gates.make_limit("retrofit.triangles", static_cast<double>(triangles), "test")};
        return run_gate("retrofit", character, {}, plan)[0];
    };
    EXPECT_THAT(codes_of(with_budget(triangle_count(character) - 1)), ::testing::ElementsAre("retrofit.over-budget"));
    EXPECT_EQ(with_budget(triangle_count(character)).status, Status::pass);
    EXPECT_EQ(with_budget(0).status, Status::skipped);
}

}  // namespace
}  // namespace fitgate::testing
