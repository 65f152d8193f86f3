#include <nlohmann/json.hpp>

#include "qa/judge/baseline.h"
#include "tests/suite/studio.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The wool vest comes through the long coat: `poke` sees it at rest and leaning, and `pose` and `layer` once each.
class OneFault : public ::testing::Test {
protected:
    OneFault() {
        studio.write_wool_vest(0.016F);
        write_suite(R"(["poke", "pose", "layer"])");
    }

    void write_suite(const std::string& gates) const {
        studio.folder.write("suite.json",
                            R"({"clips": "clips/*.glb", "layers": ["wool", "long"], "gates": )" + gates + R"(,
            "subjects": {"kind": "files", "body": "body.glb", "wear": ["vests/wool.glb", "coats/long.glb"]}})");
    }

    /// As analysis 1 wrote it: a line for each view, and figures that no longer hold.
    void write_released_baseline(const std::string& parts = "long\twool") const {
        std::string known = "# fitgate baseline 1\n";
        for (const char* view : {"lean/poke\tpoke.cloth-through-cloth", "lean/pose\tpose.through",
                                 "rest/layer\tlayer.out-of-order", "rest/poke\tpoke.cloth-through-cloth"})
            known +=
                "body+wool+long/" + std::string(view) + "\t" + parts + "\thead\t0 0 0\t0 0 0\tdepth_mm=1\tQuilted\n";
        studio.folder.write("baselines/suite/known.tsv", known);
        studio.folder.write("baselines/suite/passing.tsv",
                            "# fitgate baseline 1\nbody+wool+long/rest/poke\t1\tframes=9\n");
    }

    /// Each as "clip/gate reason", and "(earlier)" for one of analysis 1.
    std::vector<std::string> rows() const {
        std::vector<std::string> found;
        for (const auto& [id, faults] :
             parse_baseline(read_baseline_text(studio.folder / "baselines/suite"), "").known) {
            for (const KnownFault& fault : faults)
                found.push_back(id.substr(id.find('/') + 1) + " " + fault.reason +
                                (fault.analysis == 1 ? " (earlier)" : ""));
        }
        return found;
    }

    Studio studio;
};

TEST_F(OneFault, TakesOneRowAndFailsInEveryViewOnceItGrows) {
    ASSERT_EQ(studio.run().exit_code, 1);
    ASSERT_EQ(studio.json()["counts"]["fail"], 4);
    EXPECT_EQ(studio.json()["analysis"], analysis_version);
    EXPECT_THAT(studio.accept("Quilted").out, HasSubstr("accepted 2 failures, kept 0"));
    EXPECT_THAT(rows(), ElementsAre("lean/poke Quilted", "rest/poke Quilted"));
    const std::string known = studio.text("baselines/suite/known.tsv");
    for (const std::vector<std::string>& scope : {std::vector<std::string>{}, {"--filter", "*/pose"}}) {
        EXPECT_EQ(studio.run(scope).exit_code, 0);
        EXPECT_THAT(studio.text("reports/summary.md"), Not(HasSubstr("earlier analysis")));
        EXPECT_THAT(studio.accept("Again").out, HasSubstr("accepted 0"));
        EXPECT_EQ(studio.text("baselines/suite/known.tsv"), known);
    }

    studio.write_wool_vest(0.022F);
    EXPECT_EQ(studio.run({"--filter", "*/pose"}).exit_code, 1);
    EXPECT_EQ(studio.run().exit_code, 1);
    EXPECT_EQ(studio.json()["counts"]["fail"], 4);
    studio.accept("Thicker");
    EXPECT_THAT(rows(), ElementsAre("lean/poke Thicker", "rest/poke Thicker"));
}

TEST_F(OneFault, IsAcceptedThroughAnyOfItsViews) {
    studio.run();
    studio.accept("Quilted", {"--fault", "*/pose.*"});
    EXPECT_THAT(rows(), ElementsAre("lean/poke Quilted"));
    EXPECT_EQ(studio.run({"--filter", "*/lean/*"}).exit_code, 0);
    EXPECT_EQ(studio.run({"--filter", "*/rest/*"}).exit_code, 1);
}

TEST_F(OneFault, HasTheRowsOfItsViewsFoldedIntoOne) {
    write_suite(R"("pose")");
    studio.run();
    studio.accept("Quilted");
    EXPECT_THAT(rows(), ElementsAre("lean/pose Quilted"));
    write_suite(R"(["poke", "pose"])");
    EXPECT_EQ(studio.run({"--filter", "*/lean/*"}).exit_code, 0);
    studio.accept("Again");
    EXPECT_THAT(rows(), ElementsAre("lean/poke Quilted"));
}

TEST_F(OneFault, KeepsTheRowOfADroppedGateWhileAViewNeedsIt) {
    studio.run();
    studio.accept("Quilted");
    write_suite(R"("pose")");
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_THAT(studio.json()["stale_cases"], ElementsAre("body+wool+long/rest/poke"));
    studio.accept("Again");
    EXPECT_THAT(rows(), ElementsAre("lean/poke Quilted"));
}

TEST_F(OneFault, StaysKnownAfterAnUpgradeUntilItIsRenewedAndGrows) {
    write_released_baseline();
    const Outcome outcome = studio.run();
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out, HasSubstr("PASS: 0 faults, 1 known, 0 warnings."));
    EXPECT_THAT(outcome.err, HasSubstr("earlier analysis"));
    for (const std::string report : {"results.json", "report.md", "summary.md", "junit.xml"})
        EXPECT_THAT(studio.text("reports/" + report), HasSubstr("from an earlier analysis")) << report;
    EXPECT_THAT(studio.text("reports/index.html"), HasSubstr(R"("earlier_figures":true)"));

    EXPECT_THAT(studio.accept("Upgrade").out, HasSubstr("accepted 0 failures, kept 0 and retired 0. Renewed 2"));
    EXPECT_THAT(rows(), ElementsAre("lean/poke Quilted", "rest/poke Quilted"));
    EXPECT_EQ(studio.run().exit_code, 0);
    EXPECT_THAT(studio.text("reports/report.md"), Not(HasSubstr("earlier analysis")));
    studio.write_wool_vest(0.022F);
    EXPECT_EQ(studio.run().exit_code, 1);
}

TEST_F(OneFault, IsNewAfterAnUpgradeIfItsPartsWereNeverListed) {
    write_released_baseline("body\twool");
    EXPECT_EQ(studio.run().exit_code, 1);
    EXPECT_EQ(studio.json()["causes"][0]["standing"], "new");
}

TEST_F(OneFault, IsRenewedOnlyWhereTheFilterSays) {
    write_released_baseline();
    studio.run();
    studio.accept("Upgrade", {"--filter", "*/rest/poke"});
    EXPECT_THAT(rows(), ElementsAre("lean/poke Quilted (earlier)", "lean/pose Quilted (earlier)", "rest/poke Quilted"));
    EXPECT_EQ(studio.run().exit_code, 0);
}

TEST_F(OneFault, OnceMendedLeavesNoDriftFromAnEarlierAnalysis) {
    write_released_baseline();
    studio.write_wool_vest(0);
    EXPECT_THAT(studio.run().err, HasSubstr("passing cases are from an earlier analysis"));
    EXPECT_THAT(studio.json()["drifts"], IsEmpty());
    EXPECT_THAT(studio.accept("Mended").out, HasSubstr("retired 4"));
    EXPECT_THAT(studio.run().err, Not(HasSubstr("earlier analysis")));
}

TEST_F(OneFault, IsAcceptedUnderTheAnalysisOfItsResults) {
    studio.run();
    nlohmann::json results = studio.json();
    const auto accept_as = [&](int analysis) {
        results["analysis"] = analysis;
        if (analysis == 1) results.erase("analysis");
        studio.folder.write("reports/results.json", results.dump());
        return studio.accept("Quilted");
    };
    EXPECT_THAT(accept_as(analysis_version + 1).err, HasSubstr("a newer fitgate"));
    EXPECT_EQ(accept_as(1).exit_code, 0);
    EXPECT_THAT(rows(), ElementsAre("lean/poke Quilted (earlier)", "rest/poke Quilted (earlier)"));
    EXPECT_EQ(accept_as(analysis_version).exit_code, 0);
    EXPECT_THAT(accept_as(1).err, HasSubstr("of an earlier analysis than the baseline"));
    EXPECT_THAT(rows(), ElementsAre("lean/poke Quilted", "rest/poke Quilted"));
}

}  // namespace
}  // namespace fitgate::testing
