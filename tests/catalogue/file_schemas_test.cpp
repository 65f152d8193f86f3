#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/io/installation.h"
#include "tests/catalogue/small_catalogue.h"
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
    const auto expect_refused = [](const std::string& schema, const std::string& file, const std::string& text) {
        EXPECT_NE(schema_problems(schema, text), "") << text;
        const SmallCatalogue small;
        write_atomically(small / file, text);
        EXPECT_EQ(std::ranges::count(catalogue::read_catalogue(small / "").flaws, file, &catalogue::Flaw::file), 1)
            << text;
    };
    expect_refused("coverage", "clothing/shirt_tee/coverage.json", R"({"torso_variant": "lower"})");
    expect_refused("manifest", "manifest.json", R"({"clothing": {"shirt_tee": {"logo_capable": "yes"}}})");
    expect_refused("outfits", "outfits.json", R"([{"items": "shirt_tee"}])");
    expect_refused("outfits", "outfits.json", R"({"casual": {"hair_tint": "brown"}})");
}

}  // namespace
}  // namespace fitgate::testing
