#include <random>

#include "qa/judge/footprint.h"
#include "tests/judge/made_up_cases.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;

/// A patch on a column of cubes, from one height to another.
Finding patch_on(int bottom, int top, const std::string& bone = "calf_l", double depth_mm = 5, double density = 1) {
    Finding finding = knee_fault(depth_mm);
    finding.bone = bone;
    finding.footprint.cube_mm = 30;
    for (int y = bottom; y < top; ++y) finding.footprint.cubes.push_back({3, y, 0});
    for (const char* area : {"area_mm2", "max_area_mm2", "mean_area_mm2"})
        finding.figures[area] = 900 * density * (top - bottom);
    return finding;
}

struct PlaceOutcome {
    std::vector<Standing> standings;
    std::size_t fixed = 0;
};

PlaceOutcome compared(const std::vector<Finding>& accepted, std::vector<CaseResult> found) {
    Baseline baseline;
    for (const Finding& finding : accepted) baseline.known["knight/walk/poke"].push_back({finding, "Quilted"});
    PlaceOutcome verdict;
    for (const JudgedCase& judged : compare_with_baseline(std::move(found), baseline, default_tolerance)) {
        for (const Comparison& comparison : judged.comparisons) verdict.standings.push_back(comparison.standing);
        verdict.fixed += judged.fixed.size();
    }
    return verdict;
}

std::vector<Standing> standings_of(const std::vector<Finding>& accepted, std::vector<Finding> found) {
    return compared(accepted, {walk_case("knight", std::move(found))}).standings;
}

TEST(PlaceMatch, KeepsAFaultKnownThatSplitsAndChangesBone) {
    const PlaceOutcome verdict =
        compared({patch_on(0, 20)}, {walk_case("knight", {patch_on(0, 5, "foot_l"), patch_on(14, 20, "thigh_l")})});
    EXPECT_THAT(verdict.standings, ElementsAre(Standing::known, Standing::known));
    EXPECT_EQ(verdict.fixed, 0U);
}

TEST(PlaceMatch, KeepsFaultsKnownThatMergeUnlessTheyGrow) {
    const std::vector accepted{patch_on(0, 10), patch_on(11, 20, "thigh_l")};
    EXPECT_THAT(standings_of(accepted, {patch_on(0, 20)}), ElementsAre(Standing::known));
    EXPECT_THAT(standings_of(accepted, {patch_on(0, 20, "calf_l", 5, 1.3)}), ElementsAre(Standing::worse));
}

TEST(PlaceMatch, WeighsThePiecesOfAFaultTogether) {
    EXPECT_THAT(
        standings_of({patch_on(0, 20)}, {patch_on(0, 10, "foot_l", 5, 1.5), patch_on(10, 20, "calf_l", 5, 1.5)}),
        ElementsAre(Standing::worse, Standing::worse));
}

TEST(PlaceMatch, FailsASmallerFaultThatLiesElsewhereOrReachesFurther) {
    EXPECT_THAT(standings_of({patch_on(0, 20)}, {patch_on(30, 33)}), ElementsAre(Standing::moved));
    EXPECT_THAT(standings_of({patch_on(0, 20)}, {patch_on(15, 28)}), ElementsAre(Standing::worse));
    EXPECT_THAT(standings_of({patch_on(0, 20)}, {patch_on(15, 21)}), ElementsAre(Standing::known));
}

TEST(PlaceMatch, LetsAFaultDeepenOnlyAsFarAsItShrinks) {
    EXPECT_THAT(standings_of({patch_on(0, 20)}, {patch_on(0, 20, "calf_l", 7)}), ElementsAre(Standing::worse));
    EXPECT_THAT(standings_of({patch_on(0, 20)}, {patch_on(0, 12, "calf_l", 7)}), ElementsAre(Standing::known));
    EXPECT_THAT(standings_of({patch_on(0, 20)}, {patch_on(0, 2, "calf_l", 12)}), ElementsAre(Standing::worse));
}

TEST(PlaceMatch, LeavesTheSizeOfAViewToTheFullerGateIfThatHasRun) {
    Finding view = patch_on(0, 20, "calf_l", 5, 1.5);
    view.code = "pose.through";
    const CaseResult viewed = walk_case("knight", {view}, "pose");
    EXPECT_THAT(compared({patch_on(0, 20)}, {viewed}).standings, ElementsAre(Standing::worse));
    EXPECT_THAT(compared({patch_on(0, 20)}, {walk_case("knight", {patch_on(0, 20)}), viewed}).standings,
                ElementsAre(Standing::known, Standing::known));
}

TEST(PlaceMatch, NeverFailsPiecesOfWhatWasAccepted) {
    std::mt19937 random(18);
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<Finding> pieces;
        for (int bottom = static_cast<int>(random() % 5), top = 0;
             (top = bottom + 1 + static_cast<int>(random() % 9)) <= 40; bottom = top + static_cast<int>(random() % 6))
            pieces.push_back(patch_on(bottom, top, "bone" + std::to_string(bottom), 1 + random() % 5));
        EXPECT_THAT(standings_of({patch_on(0, 40)}, pieces), ::testing::Each(Standing::known)) << trial;
    }
}

TEST(Footprints, ComeBackFromTheirTextAndHoldTheirFaces) {
    std::mt19937 random(7);
    std::uniform_real_distribution<float> along(-0.3F, 0.3F);
    for (int trial = 0; trial < 100; ++trial) {
        std::vector<Corners> faces(1 + trial % 7);
        for (Corners& face : faces) {
            const Vec3 middle(along(random), 1 + along(random), along(random));
            for (Vec3& corner : face) corner = middle + Vec3(along(random), along(random), along(random)) / 3;
        }
        const Footprint footprint = footprint_of(faces, 1);
        EXPECT_EQ(parse_footprint(footprint_text(footprint)).value_or(Footprint()).cubes, footprint.cubes);
        for (const Corners& face : faces) EXPECT_TRUE(is_near(footprint, centre_of(face)));
        EXPECT_FALSE(is_near(footprint, {0, 2, 0}));
    }
    for (const char* damaged :
         {"30", "0 0 0 0 1 1 0 1", "30 0 0 0 1 1 0", "30 0 0 0 1 1 0 999999999", "30 0 0 0 1 1 -1 2", "x"})
        EXPECT_FALSE(parse_footprint(damaged)) << damaged;
}

}  // namespace
}  // namespace fitgate::testing
