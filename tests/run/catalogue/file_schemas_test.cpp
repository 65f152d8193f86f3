#include "qa/io/installation.h"
#include "tests/run/catalogue/small_catalogue.h"
#include "tests/support/schemas.h"

namespace fitgate::testing {
namespace {

TEST(CatalogueSchemas, AcceptTheFilesThatAreRead) {
    const SmallCatalogue small;
    for (const std::string name : {"catalogue", "manifest", "outfits"})
        EXPECT_EQ(schema_problems(name, read_file(small / (name + ".json"))), "") << name;
    EXPECT_EQ(schema_problems("coverage", read_file(small / "clothing/shirt_tee/coverage.json")), "");
    EXPECT_EQ(schema_problems("outfits", read_file(fixtures_folder() / "catalogue/outfits.json")), "");
    EXPECT_EQ(schema_problems("descriptor", R"({"body_type": "child", "hair_tint": "", "skin_tone": null})"), "");
}

TEST(CatalogueSchemas, RefuseWhatTheReadersRefuse) {
    EXPECT_NE(schema_problems("coverage", R"({"torso_variant": "lower"})"), "");
    EXPECT_NE(schema_problems("manifest", R"({"clothing": {"shirt_tee": {"logo_capable": "yes"}}})"), "");
    EXPECT_NE(schema_problems("outfits", R"([{"items": "shirt_tee"}])"), "");
    EXPECT_NE(schema_problems("outfits", R"({"casual": {"hair_tint": "brown"}})"), "");
}

}  // namespace
}  // namespace fitgate::testing
