#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/io/asset_file.h"
#include "qa/io/image_file.h"
#include "tests/catalogue/small_catalogue.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

/// Moves the front of the chest in, or the whole garment out, from the middle of the body.
void swell_front(Asset& garment, float above_m, float below_m, float by_m) {
    for (Vec3& position : garment.character.parts[0].mesh.positions) {
        if (position.z() > 0 && position.y() > above_m && position.y() < below_m) position.z() += by_m;
    }
}

}  // namespace

std::string compact(const std::string& json) {
    return nlohmann::ordered_json::parse(json).dump();
}

TEST(CatalogueCommand, PassesTheWholeExampleOnOneBodyInAWalk) {
    const ScratchFolder folder;
    ASSERT_EQ(run_fitgate({"example-catalogue", folder / "all", "--body", "average_f"}).exit_code, 0);
    const catalogue::Catalogue listed = catalogue::read_catalogue(folder / "all");
    EXPECT_EQ(listed.items.size(), 24U);
    EXPECT_EQ(listed.outfits.size(), 12U);
    const Outcome outcome =
        run_fitgate({"catalogue", folder / "all", "--clips", "builtin:walk", "--fps", "3", "--raster-frames", "1",
                     "--pairs", "none", "--no-cache", "--no-images", "--out", folder / "out"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    EXPECT_THAT(run_fitgate({"example-catalogue", folder / "all", "--body", "average_f"}).err, HasSubstr("--force"));
}

TEST(CatalogueCommand, DrawsHiddenSegmentsForPokeAndChromakey) {
    const SmallCatalogue small;
    small.edit("clothing/shirt_tee/child.glb", [](Asset& tee) { swell_front(tee, 0.7F, 0.8F, -0.025F); });
    const Outcome outcome = small.check({"--garment", "shirt_tee", "--filter", "*/rest/*"});
    EXPECT_EQ(outcome.exit_code, 1);
    const std::string results = small.report("results.json");
    for (const char* code : {"poke.skin-through-cloth", "chromakey.clip-through"})
        EXPECT_THAT(results, HasSubstr(code));
    EXPECT_THAT(results, HasSubstr(R"("name":"seg_torso","role":"culled skin")"));
    EXPECT_THAT(compact(small.report("tables.json")),
                HasSubstr(R"({"name":"shirt_tee","bodies":{"average_m":"pass","child":"fail"}})"));
}

TEST(CatalogueCommand, MarksAFaultOfAHiddenSegmentInItsView) {
    const SmallCatalogue small;
    small.edit("clothing/shirt_tee/child.glb", [](Asset& tee) { swell_front(tee, 0.7F, 0.8F, -0.025F); });
    const ScratchFolder out;
    run_fitgate({"catalogue", small.root(), "--garment", "shirt_tee", "--filter", "*/rest/poke", "--no-cache", "--out",
                 out / "out"});
    std::string scenes;
    for (const auto& entry : std::filesystem::directory_iterator(out / "out/images")) {
        if (entry.path().extension() == ".js") scenes += read_file(entry.path());
    }
    EXPECT_TRUE(scenes.find(R"("fault":{"figure":"depth_mm")") != std::string::npos);
}

TEST(CatalogueCommand, HasItsFailingGarmentsRepairedInOneCall) {
    const SmallCatalogue small;
    small.edit("clothing/shirt_tee/child.glb", [](Asset& tee) { swell_front(tee, 0.7F, 0.8F, -0.025F); });
    const ScratchFolder out;
    const Outcome outcome = run_fitgate({"fix", small.root(), "--filter", "shirt_tee:*", "--cache", out / "cache",
                                         "--no-images", "--out", out / "fixed"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("1 of 2 subjects failed"));
    std::filesystem::copy_file(out / "fixed/shirt_tee_child/child.glb",
                               Path(small.root()) / "clothing/shirt_tee/child.glb",
                               std::filesystem::copy_options::overwrite_existing);
    EXPECT_EQ(small.check({"--garment", "shirt_tee", "--filter", "*/rest/*"}).exit_code, 0);
}

TEST(CatalogueCommand, FailsAGarmentThatHidesWhatItDoesNotCover) {
    const SmallCatalogue small;
    small.replace("clothing/shirt_tee/coverage.json", R"("torso")", R"("torso", "arm_upper_l")");
    EXPECT_EQ(small.check({"--filter", "shirt_tee:child/rest/cull"}).exit_code, 1);
    EXPECT_THAT(small.report("results.json"), HasSubstr("cull.silhouette"));
}

TEST(CatalogueCommand, SaysWhichPairsAreCompatibleAsAWholeExaminationDoes) {
    const SmallCatalogue small;
    small.edit("clothing/pants_leggings/child.glb", [](Asset& pants) { swell_front(pants, 0.62F, 0.7F, 0.03F); });
    small.remove("clothing/gloves_thin/average_m.glb");
    for (const char* extent : {"whole", "overlap"}) {
        EXPECT_EQ(small.check({"--pairs", extent, "--gates", "poke", "--filter", "*+*/rest/*"}).exit_code, 1);
        EXPECT_THAT(
            compact(small.report("tables.json")),
            HasSubstr(
                R"(["pants_leggings","shirt_tee"],"verdict":"clips","bodies":{"average_m":"pass","child":"fail"})"));
    }
    const std::string tables = compact(small.report("tables.json"));
    EXPECT_THAT(tables,
                HasSubstr(R"(["gloves_thin","pants_leggings"],"verdict":"apart","bodies":{"average_m":"missing")"));
    EXPECT_THAT(tables, HasSubstr(R"(["shirt_tee","uniform_crew"],"verdict":"exclusive")"));
    EXPECT_THAT(small.report("tables.md"), HasSubstr("| clips | child |"));
}

TEST(CatalogueCommand, GoesOnPastABrokenFileAndKeepsAnAcceptedSlipKnown) {
    const SmallCatalogue small;
    small.remove("clothing/gloves_thin/child.glb");
    EXPECT_EQ(small.check({"--gates", "catalogue"}).exit_code, 1);
    ASSERT_EQ(run_fitgate({"accept", small.scratch("out"), "--reason", "Children wear no gloves"}).exit_code, 0);
    EXPECT_EQ(small.check({"--filter", "catalogue/*"}).exit_code, 0);

    small.write("clothing/shirt_tee/child.glb", "glTF");
    EXPECT_EQ(small.check({"--filter", "shirt_tee:*/rest/poke"}).exit_code, 2);
    EXPECT_THAT(compact(small.report("tables.json")), HasSubstr(R"({"average_m":"pass","child":"error"})"));
}

TEST(CatalogueCommand, IsFoundByInitAndRerunsOnlyWhatChanged) {
    const SmallCatalogue small;
    ASSERT_THAT(run_fitgate({"init", small.scratch("")}).out, HasSubstr("a catalogue"));
    const auto run = [&] {
        return run_fitgate({"run", small.scratch("fitgate.json"), "--filter", "shirt_tee:*/rest/poke", "--filter",
                            "catalogue/*", "--no-images", "--cache", small.scratch("cache"), "--out",
                            small.scratch("out")})
            .out;
    };
    EXPECT_THAT(run(), HasSubstr("Ran 3 cases and took 0"));
    small.edit("clothing/shirt_tee/child.glb", [](Asset& tee) { swell_front(tee, 0.7F, 0.8F, 0.001F); });
    EXPECT_THAT(run(), HasSubstr("Ran 1 cases and took 2"));
}

TEST(CatalogueCommand, ExaminesADescriptorAndComparesWithAnEarlierCatalogue) {
    const SmallCatalogue small;
    const SmallCatalogue earlier;
    earlier.copy("clothing/uniform_crew/child.glb", "clothing/gloves_thin/child.glb");
    write_atomically(small.scratch("kid.json"),
                     R"({"body_type": "child", "clothing_slots": {"gloves": "gloves_thin"}})");
    EXPECT_EQ(small
                  .check({"--descriptor", small.scratch("kid.json"), "--published", earlier.root(), "--filter",
                          "descriptor.kid:child/rest/*"})
                  .exit_code,
              1);
    EXPECT_THAT(small.report("results.json"), HasSubstr("retrofit.silhouette"));
}

TEST(CatalogueCommand, RefusesAFolderThatIsNoCatalogueAndANewerVersion) {
    const SmallCatalogue small;
    EXPECT_THAT(run_fitgate({"catalogue", small / "clothing"}).err, HasSubstr("Name a catalogue's top folder"));
    EXPECT_THAT(small.check({"--body", "chlid"}).err, HasSubstr(R"(nearest: "child")"));
    small.write("catalogue.json", R"({"schema": 2})");
    EXPECT_THAT(small.check({}).err, HasSubstr("Upgrade"));
}

TEST(LookbookCommand, DrawsTintedSheetsAndMarksWhatIsMissing) {
    const SmallCatalogue small;
    const std::vector<std::string> words{"lookbook", small.root(), "--height", "96", "-o", small.scratch("book")};
    EXPECT_THAT(run_fitgate(words).out, HasSubstr("Wrote 23 figures on 9 sheets"));
    const auto is_green = [](const Rgba& pixel) { return pixel.g > 150 && pixel.r < 30 && pixel.b < 30; };
    EXPECT_GT(std::ranges::count_if(read_image(small.scratch("book/outfits.png")).pixels, is_green), 100);
    EXPECT_EQ(std::ranges::count_if(read_image(small.scratch("book/clothing-shirt.png")).pixels, is_green), 0);

    small.remove("clothing/shirt_tee/child.glb");
    const Outcome outcome = run_fitgate(words);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr("shirt_tee/child.glb"));
}

TEST(AssembleCommand, ReplacesItsOwnOutputButLikeExportNoModelOfTheCatalogue) {
    const SmallCatalogue small;
    const std::string hair = read_file(small / "hair/short.glb");
    const std::string out = small / "bodies/../hair/short.glb";
    for (const Outcome& outcome : {run_fitgate({"assemble", small.root(), "--outfit", "casual", "-o", out}),
                                   run_fitgate({"export", small.root(), "--case", "any", "-o", out})}) {
        EXPECT_EQ(outcome.exit_code, 2);
        EXPECT_THAT(outcome.err, HasSubstr("would replace this input"));
    }
    EXPECT_EQ(read_file(small / "hair/short.glb"), hair);
    small.write("casual.glb", "an earlier one");
    EXPECT_EQ(run_fitgate({"assemble", small.root(), "--outfit", "casual", "-o", small / "casual.glb"}).exit_code, 0);
}

TEST(AssembleCommand, WritesAnOutfitThatCheckPasses) {
    const SmallCatalogue small;
    const std::string glb = small.scratch("casual.glb");
    ASSERT_EQ(run_fitgate({"assemble", small.root(), "--outfit", "casual", "--body", "child", "-o", glb}).exit_code, 0);
    const std::vector<Part> parts = read_asset(glb).character.parts;
    const Part& tee = *std::ranges::find(parts, "shirt_tee", &Part::name);
    EXPECT_THAT(decode_image(tee.mesh.materials[0].base_colour_texture->bytes, "").pixels,
                ::testing::Contains(Rgba{0, 255, 0}));
    EXPECT_TRUE(parts.back().declared.culled);
    EXPECT_EQ(run_fitgate({"check", glb, "--no-images", "--out", small.scratch("out")}).exit_code, 0);
}

TEST(ShellCommand, AddsAGarmentToTheManifestAndReplacesNothingUnasked) {
    const SmallCatalogue small;
    const std::vector<std::string> words{"shell", small.root(), "examples/recipes/boots_plain.json"};
    ASSERT_EQ(run_fitgate(words).exit_code, 0);
    EXPECT_THAT(small.audit(), ::testing::IsEmpty());
    EXPECT_THAT(run_fitgate(words).err, HasSubstr("--force"));

    small.replace("manifest.json", "{", "// Ours\n{");
    const std::string manifest = read_file(small / "manifest.json");
    EXPECT_THAT(run_fitgate({"shell", small.root(), "examples/recipes/shirt_plain.json"}).err,
                HasSubstr("has comments"));
    EXPECT_EQ(read_file(small / "manifest.json"), manifest);
}

TEST(ShellCommand, RefusesAWrongRecipeWithItsPlace) {
    const SmallCatalogue small;
    const auto refusal = [&](const std::string& recipe) {
        write_atomically(small.scratch("shirt_new.json"), recipe);
        return run_fitgate({"shell", small.root(), small.scratch("shirt_new.json")}).err;
    };
    EXPECT_THAT(refusal(R"({"segments": "toros"})"), HasSubstr(R"(nearest: "torso")"));
    EXPECT_THAT(refusal(R"({"segments": "torso", "cuts": {"bone": "neck", "at": 0, "keep": "before"}})"),
                HasSubstr("neck_01"));
    EXPECT_THAT(refusal(R"({"segments": "torso", "cuts": {"bone": "Head", "at": 2, "keep": "after"}})"),
                HasSubstr("no cloth"));
    EXPECT_THAT(refusal(R"({"segments": "torso", "thickness_mm": 12})"), HasSubstr("thickness_mm"));
    EXPECT_THAT(refusal(R"({"segments": "torso", "name": "shirt_../x"})"), HasSubstr("cannot name a folder"));
    EXPECT_THAT(refusal(R"({"schema": 2})"), HasSubstr("Upgrade"));
    EXPECT_FALSE(std::filesystem::exists(small / "clothing/shirt_new"));
}

TEST(ShellCommand, DressesARealBodyThatThenPassesChromakeyInAWalk) {
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    ASSERT_EQ(run_fitgate({"segment", corpus_file("bodies/Superhero_Female_FullBody.gltf"), "-o",
                           folder / "real/bodies/average_f"})
                  .exit_code,
              0);
    ASSERT_EQ(run_fitgate(
                  {"shell", folder / "real", "examples/recipes/shirt_plain.json", "examples/recipes/boots_plain.json"})
                  .exit_code,
              0);
    const Outcome outcome =
        run_fitgate({"catalogue", folder / "real", "--clips", corpus_file("clips/Walk_Loop.glb"), "--gates",
                     "catalogue,chromakey,cull", "--no-cache", "--no-images", "--out", folder / "out"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
}

}  // namespace fitgate::testing
