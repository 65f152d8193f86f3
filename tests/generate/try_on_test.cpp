#include <nlohmann/json.hpp>

#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "tests/generate/cast.h"
#include "tests/suite/studio.h"
#include "tests/support/mannequin.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

/// A tube that was made for the mannequin, whose rig and shape are not the generator's.
class TryOn : public ::testing::Test {
protected:
    TryOn() {
        studio.write_model("body", mannequin({whole_body()}));
        write_tube(1.3F);
        write_suite(R"("garment": "tube.glb", "made_for": "body.glb")");
    }

    void write_tube(float top_m) const {
        studio.write_model("tube", mannequin({trunk_wear("tube", trunk_radius_m + 0.012F, 1.05F, top_m)}));
    }

    void write_suite(const std::string& files, const std::string& keys = "") const {
        studio.folder.write("suite.json", R"({"gates": "poke", "subjects": {"kind": "generated", "try_on": {)" + files +
                                              "}, " + keys + R"("age": ["child", "adult"], "build": [0.7, 1.4]}})");
    }

    Box exported_tube(const std::string& subject) const {
        const Outcome outcome = run_fitgate({"export", studio.folder / "suite.json", "--case", subject + "/rest/poke",
                                             "-o", studio.folder / "fitted.glb"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        const Asset fitted = read_asset(studio.folder / "fitted.glb");
        Box bounds;
        for (const Vec3& position : generated_part(fitted.character, "tube").mesh.positions) bounds.extend(position);
        return bounds;
    }

    Studio studio;
};

TEST_F(TryOn, FitsAGarmentOfAnotherRigToEachBodyAndAgainOnlyWhenItChanges) {
    const Outcome outcome = studio.run();
    ASSERT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    const nlohmann::json results = studio.json();
    ASSERT_EQ(results["cases"].size(), 4U);
    for (const auto& result : results["cases"]) EXPECT_EQ(result["status"], "pass") << result["id"];
    studio.run();
    EXPECT_EQ(studio.cases_run(), 0);
    write_tube(1.25F);
    studio.run();
    EXPECT_EQ(studio.cases_run(), 4);
}

TEST_F(TryOn, ExportsACopyThatHasTheBodysSize) {
    const Box child = exported_tube("tube:child-masculine-0.7-neutral");
    const Box thin = exported_tube("tube:adult-masculine-0.7-neutral");
    const Box heavy = exported_tube("tube:adult-masculine-1.4-neutral");
    EXPECT_LT(child.center().y(), 0.75F * thin.center().y());
    EXPECT_GT(heavy.sizes().z(), 1.3F * thin.sizes().z());
    EXPECT_EQ(run_fitgate({"check", studio.folder / "fitted.glb", "--gates", "poke", "--out", studio.folder / "out"})
                  .exit_code,
              0);
}

TEST_F(TryOn, GoesOverTheClothesOfAConfig) {
    const Box bare = exported_tube("tube:adult-masculine-1.4-neutral");
    studio.folder.write("warm.json", R"({"wear": {"top": "sweater", "coat": "parka"}})");
    write_suite(R"("garment": "tube.glb", "made_for": "body.glb")", R"("configs": "warm.json", )");
    EXPECT_GT(exported_tube("warm+tube:adult-masculine-1.4-neutral").sizes().z(), bare.sizes().z() + 0.01F);
    EXPECT_EQ(studio.run().exit_code, 0);
}

TEST_F(TryOn, MakesOneErrorOfAFileThatItCannotUse) {
    studio.folder.write("torn.glb", "glTF");
    write_suite(R"("garment": "t*.glb", "made_for": "body.glb")");
    EXPECT_EQ(studio.run().exit_code, 2);
    EXPECT_EQ(studio.json()["cases"].size(), 5U);
    write_suite(R"("garment": "tube.glb")");
    EXPECT_THAT(studio.run().err, HasSubstr("try_on.made_for: this key is missing"));
}

TEST_F(TryOn, FitsARealShirtToTheExtremeBodies) {
    SKIP_WITHOUT_CORPUS();
    const nlohmann::json files{{"garment", corpus_file("shells/shirt.glb")},
                               {"made_for", corpus_file("bodies/Superhero_Male_FullBody.gltf")}};
    const std::string text = files.dump();
    write_suite(text.substr(1, text.size() - 2), R"("figure": "feminine", )");
    const Outcome outcome = studio.run();
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace fitgate::testing
