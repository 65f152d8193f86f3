#include "qa/outfit/alpha_masks.h"

#include "qa/io/glb_writer.h"
#include "qa/io/image_file.h"
#include "qa/outfit/cut_outs.h"
#include "tests/support/gltf_edit.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

using ::testing::HasSubstr;

/// A coarse sleeve whose texture is clear from 0.1 to 0.2 m along the arm, on the side that faces +Z.
Part windowed_sleeve(AlphaMode mode) {
    Part part = tube_part("sleeve", {.radius = constant_radius(0.06F), .rings = 4});
    for (const Vec3& position : part.mesh.positions) part.mesh.uvs.emplace_back(position.x(), 0.5F + 5 * position.z());
    Image image(100, 100);
    for (int x = 10; x < 20; ++x) {
        for (int y = 65; y < 100; ++y)
            image.at(x, y).a = 0;  // Where z is over half the radius: a third of the way round.
    }
    part.mesh.materials[0].alpha_mode = mode;
    part.mesh.materials[0].base_colour_texture =
        std::make_shared<Texture>(Texture{"lace", "image/png", encode_png(image)});
    return part;
}

Outcome check_lump_under(const std::string& sleeve_glb, float lump_at_m) {
    const ScratchFolder folder;
    const std::string body =
        folder.write("body.glb", encode_glb(limb_character({arm_part(with_lump(arm_radius_m, 0.02F, lump_at_m))})));
    return run_fitgate({"check", body, folder.write("sleeve.glb", sleeve_glb), "--no-images", "--limit",
                        "retrofit.triangles=3600", "--out", folder / "out"});
}

TEST(MaskedCloth, LosesItsClearAreaAndGainsNoCracks) {
    Outfit outfit{limb_character({arm_part(), windowed_sleeve(AlphaMode::mask)})};
    cut_along_alpha_masks(outfit);
    const Mesh& mesh = outfit.character.parts[1].mesh;
    float area_m2 = 0;
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
    for (const Triangle& face : mesh.triangles) {
        area_m2 += area_of(corners_of(mesh.positions, face));
        for (int i = 0; i < 3; ++i) ++uses[std::minmax(face[i], face[(i + 1) % 3])];
    }
    const float round_m = 48 * 0.06F * std::sin(pi / 24);
    EXPECT_NEAR(0.5F * round_m - area_m2, 0.1F * round_m / 3, 0.05F * 0.1F * round_m / 3);
    for (const auto& [edge, count] : uses) {
        const Vec3 middle = (mesh.positions[edge.first] + mesh.positions[edge.second]) / 2;
        const bool is_at_an_end = std::abs(middle.x() - 0.3F) > 0.2499F;
        const bool is_at_the_window =
            std::abs(middle.x() - 0.15F) < 0.05F + cut_out_edge_m && middle.z() > 0.03F - cut_out_edge_m;
        EXPECT_TRUE(count == 2 || is_at_an_end || is_at_the_window) << middle.transpose();
    }
}

TEST(MaskedCloth, DoesNotCoverWhereItIsClearButDoesElsewhere) {
    const std::string masked = encode_glb(limb_character({windowed_sleeve(AlphaMode::mask)}));
    const Outcome in_window = check_lump_under(masked, 0.15F);
    EXPECT_EQ(in_window.exit_code, 0) << in_window.out;
    EXPECT_THAT(in_window.err, HasSubstr("7% of sleeve is cut out by alpha"));
    EXPECT_EQ(check_lump_under(masked, 0.4F).exit_code, 1);
    EXPECT_EQ(check_lump_under(encode_glb(limb_character({windowed_sleeve(AlphaMode::opaque)})), 0.15F).exit_code, 1);
}

TEST(MaskedCloth, IsFoundThroughQuantizedUvs) {
    SKIP_WITHOUT_PACKING_TOOLS();
    const std::string packed = repacked(encode_glb(limb_character({windowed_sleeve(AlphaMode::mask)})), "gltfpack");
    EXPECT_THAT(packed, HasSubstr("KHR_texture_transform"));
    EXPECT_EQ(check_lump_under(packed, 0.15F).exit_code, 0);
}

TEST(MaskedCloth, AnUnreadableTextureCountsAsClothAndSaysSo) {
    Part sleeve = windowed_sleeve(AlphaMode::mask);
    sleeve.mesh.materials[0].base_colour_texture =
        std::make_shared<Texture>(Texture{"lace", "image/png", "no picture"});
    const Outcome outcome = check_lump_under(encode_glb(limb_character({sleeve})), 0.15F);
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, HasSubstr("\"lace\" of sleeve cannot be read"));
}

}  // namespace
}  // namespace fitgate::testing
