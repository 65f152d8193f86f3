#include <nlohmann/json.hpp>

#include "qa/io/image_file.h"
#include "tests/suite/studio.h"

namespace fitgate::testing {
namespace {

int count_in(const Image& picture, int left, int right, bool (*is_wanted)(Rgba)) {
    int count = 0;
    for (int y = 0; y < picture.height - 70; ++y) {
        for (int x = left; x < right; ++x) count += is_wanted(picture.at(x, y)) ? 1 : 0;
    }
    return count;
}

bool is_red(Rgba colour) {
    return colour.r > 120 && colour.g < 40;
}

bool is_green(Rgba colour) {
    return colour.g > 80 && colour.r < 40 && colour.b < 40;
}

Image picture_of(const Studio& studio) {
    EXPECT_EQ(studio.run({"--max-images", "9", "--filter", "*wool+long/rest/*"}).exit_code, 1);
    return read_image(studio.folder / ("reports/" + studio.json()["causes"][0]["image"].get<std::string>()));
}

TEST(FaultPictures, ShowATexturedCharacterAsItLooksBesideTheMarks) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    const Image plain = picture_of(studio);
    const int half = plain.width / 2;
    // The close-up is centred on its ring, which is on a mark.
    EXPECT_TRUE(is_red(plain.at(half + half / 2, 260)) || is_red(plain.at(half + half / 2 + 4, 256)) ||
                is_red(plain.at(half + half / 2 - 4, 264)));

    Character coat = tube_file("long", 0.115F, 0.1F, 0.8F);
    Mesh& mesh = coat.parts[0].mesh;
    mesh.uvs.assign(mesh.positions.size(), {0.5F, 0.5F});
    mesh.materials[0].base_colour_texture =
        std::make_shared<Texture>(Texture{"felt", "image/png", encode_png(Image(2, 2, {0, 200, 0}))});
    studio.write_model("coats/long", coat);
    const Image textured = picture_of(studio);
    EXPECT_GT(count_in(textured, 0, half, is_red), 1000);
    EXPECT_EQ(count_in(textured, 0, half, is_green), 0);
    EXPECT_EQ(count_in(textured, half, 2 * half, is_red), 0);
    EXPECT_GT(count_in(textured, half, 2 * half, is_green), 50'000);
}

TEST(Scenes, ShareTheirMeshesAndPoses) {
    const Studio studio;
    studio.write_wool_vest(0.016F);
    studio.run({"--max-images", "9"});
    std::map<std::string, int> files;
    for (const auto& [name, hash] : studio.reports("reports")) {
        if (name.ends_with(".js")) ++files[name.substr(0, name.find('-'))];
    }
    // Two views, of a body and a vest under each of two coats.
    EXPECT_EQ(files["images/wool"], 2);
    EXPECT_EQ(files["images/mesh"], 4);
    EXPECT_EQ(files["images/poses"], 1);
}

}  // namespace
}  // namespace fitgate::testing
