#include "qa/armor/kit/kit.h"
#include "qa/model/error.h"
#include "qa/shells/recipe_file.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(MissingKey, PointsToThePageOfItsOwnFormat) {
    const ScratchFolder folder;
    const std::string recipe = folder.write("shirt_a.json", R"({"segments": "torso", "regions": [{}]})");
    EXPECT_THAT([&] { shell::read_recipe(recipe); },
                ThrowsMessage<InputError>(HasSubstr("name: this key is missing.\nAdd it; docs/shells.md")));
    const std::string piece = folder.write("plate.json", "{}");
    EXPECT_THAT([&] { armor::read_kit(piece); },
                ThrowsMessage<InputError>(HasSubstr("slot: this key is missing.\nAdd it; docs/armour.md")));
}

TEST(MissingKey, AKitWithMisspeltPiecesIsStillReadAsATable) {
    const ScratchFolder folder;
    const std::string table = folder.write("kit.json", R"({"sizes_m": {}, "peices": {}})");
    EXPECT_THAT([&] { armor::read_kit(table); }, ThrowsMessage<InputError>(HasSubstr("nearest: \"pieces\"")));
}

}  // namespace
}  // namespace fitgate::testing
