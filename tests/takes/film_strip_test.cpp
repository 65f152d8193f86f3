#include <sstream>

#include <pugixml.hpp>

#include "tests/support/harness.h"

namespace fitgate::testing {

TEST(FilmStrip, KeepsEachLimbOfAStubbyFigureInOneCell) {
    SKIP_WITHOUT_CORPUS();
    const ScratchFolder folder;
    run_fitgate({"convert", "--src", corpus_file("kaykit/Knight.glb"), "--take", "Cheer", "--id", "a", "--exchange",
                 folder / "x"});
    pugi::xml_document strip;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "x")) {
        if (entry.path().filename() == "1-film-strip.svg") strip.load_file(entry.path().c_str());
    }
    const pugi::xpath_node_set limbs = strip.select_nodes("//polyline[@stroke-width=3]");
    EXPECT_GT(limbs.size(), 200U);
    for (const pugi::xpath_node& limb : limbs) {
        std::istringstream points(limb.node().attribute("points").value());
        std::array<Vec2, 2> cells;
        for (Vec2& cell : cells) {
            char comma = 0;
            points >> cell.x() >> comma >> cell.y();
            cell = (cell - Vec2(0, 40)).cwiseQuotient(Vec2(120, 230)).array().floor();
        }
        EXPECT_EQ(cells[0], cells[1]);
    }
}

}  // namespace fitgate::testing
