#include <fmt/format.h>

#include "qa/catalogue/files/catalogue_folder.h"
#include "qa/catalogue/files/game_json.h"
#include "qa/catalogue/report/paints.h"
#include "qa/io/asset_file.h"
#include "qa/io/image_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/skinning.h"
#include "qa/raster/shading.h"
#include "qa/raster/textured.h"
#include "tests/catalogue/small_catalogue.h"

namespace fitgate::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// A descriptor, assembled.
struct Dressed {
    Dressed(const SmallCatalogue& small, const std::string& keys)
        : store(catalogue::read_catalogue(small.root())), cache(small.root()) {
        write_atomically(small.scratch("look.json"), R"({"body_type": "child", )" + keys + "}");
        assembly = store.assemble(read_descriptor(small.scratch("look.json"), store.catalogue));
    }

    std::vector<std::string> names(bool culled) const {
        std::vector<std::string> found;
        for (const Part& part : assembly.outfit.character.parts) {
            if (part.declared.culled == culled) found.push_back(part.name);
        }
        return found;
    }

    const Part& part(const std::string& name) const {
        const std::vector<Part>& parts = assembly.outfit.character.parts;
        return parts.at(std::ranges::find(parts, name, &Part::name) - parts.begin());
    }

    /// Each of the part's colours as "rgb", with a digit from 0 to 2 for each.
    std::set<std::string> colours(const std::string& name) {
        const catalogue::Paint paint(part(name),
                                     assembly.finishes[&part(name) - assembly.outfit.character.parts.data()], cache);
        std::set<std::string> found;
        for (std::uint32_t face = 0; face < part(name).mesh.triangles.size(); ++face) {
            for (const Vec2& place : {Vec2(0.1F, 0.1F), Vec2(0.8F, 0.1F), Vec2(0.1F, 0.8F), Vec2(0.33F, 0.33F)}) {
                const Rgba colour = to_srgb(paint.on_face(face, place).head<3>());
                found.insert(fmt::format("{}{}{}", colour.r / 86, colour.g / 86, colour.b / 86));
            }
        }
        return found;
    }

    catalogue::Store store;
    catalogue::PictureCache cache;
    catalogue::Assembly assembly;
};

}  // namespace

TEST(CatalogueAssembly, CullsWhatAGarmentHidesAndDrawsOneTorso) {
    const SmallCatalogue small;
    const Dressed bare(small, R"("hair_id": "bald", "facial_hair_id": "")");
    EXPECT_EQ(bare.names(false).size(), 17U);
    EXPECT_THAT(bare.names(false), Not(Contains("seg_torso_upper")));

    const Dressed shirted(small, R"("clothing_slots": {"shirt": "shirt_tee"})");
    EXPECT_THAT(shirted.names(true), ElementsAre("seg_torso"));
    EXPECT_THAT(shirted.part("shirt_tee").declared.covers, ElementsAre("seg_torso"));
}

TEST(CatalogueAssembly, SwapsInTheUpperTorsoUnlessTheWholeIsHidden) {
    const SmallCatalogue small;
    const Dressed swapped(small, R"("items": "pants_leggings")");
    EXPECT_THAT(swapped.names(false), Contains("seg_torso_upper"));
    EXPECT_THAT(swapped.names(true), Contains("seg_torso"));
    EXPECT_EQ(swapped.part("seg_torso").mesh.triangles.size() + swapped.part("seg_torso_upper").mesh.triangles.size(),
              read_asset(small / "bodies/child/seg_torso.glb").character.parts[0].mesh.triangles.size());
    EXPECT_THAT(Dressed(small, R"("items": ["pants_leggings", "shirt_tee"])").names(false),
                Not(Contains("seg_torso_upper")));
}

TEST(CatalogueAssembly, HangsAHatOnTheHeadOfEachBodyWhicheverWayItWasExported) {
    const SmallCatalogue small;
    const auto hat_m = [&] {
        const Dressed dressed(small, R"("head_id": "head_001", "accessory_slots": {"hat": "cap"})");
        EXPECT_THAT(dressed.names(false), Not(Contains("seg_head")));
        return skin_mesh(dressed.part("hat_cap").mesh, rest_posture(dressed.assembly.outfit.character.skeleton))[0];
    };
    const Vec3 in_bone_space = hat_m();
    EXPECT_NEAR(in_bone_space.y(), 1.12F, 0.1F);
    small.edit("accessories/hat_cap.glb", [](Asset& hat) {
        hat.character.skeleton = canonical_skeleton();
        const BoneIndex head = find_bone(canonical_skeleton(), "Head");
        const Affine world = rest_world_transforms(canonical_skeleton())[head];
        for (Vec3& position : hat.character.parts[0].mesh.positions) position = world * position;
        bind_rigidly(hat.character.parts[0].mesh, {head, world.inverse()});
    });
    EXPECT_LT((hat_m() - in_bone_space).norm(), 1e-4F);
}

TEST(CatalogueAssembly, TintsEachRegionByItsChannelAndLaysTheLogoOver) {
    const SmallCatalogue small;
    EXPECT_THAT(Dressed(small, R"("items": "uniform_crew")").colours("uniform_crew"),
                ElementsAre("002", "020", "200", "220"));
    const std::string green_tee = R"("items": "shirt_tee", "clothing_tints": {"shirt_tee": {"top": "#00FF00"}})";
    EXPECT_THAT(Dressed(small, green_tee).colours("shirt_tee"), ElementsAre("002", "020"));
    EXPECT_THAT(Dressed(small, green_tee + R"(, "clothing_logos": {"shirt_tee": "target"})").colours("shirt_tee"),
                Contains("200"));

    small.write("clothing/shirt_tee/child_mask.png", encode_png(Image(4, 4, {0, 255, 0, 0})));
    EXPECT_THAT(Dressed(small, green_tee).colours("shirt_tee"), ElementsAre("002"));
    small.remove("clothing/shirt_tee/child_mask.png");
    small.remove("clothing/shirt_tee/reference_mask.png");
    EXPECT_THAT(Dressed(small, green_tee).colours("shirt_tee"), ElementsAre("222"));
}

TEST(CatalogueAssembly, GivesTheHeadTheToneOfTheBody) {
    const SmallCatalogue small;
    Dressed dark(small, R"("head_id": 1, "skin_tone": 8)");
    EXPECT_THAT(dark.colours("seg_hand_l"), ElementsAre("000"));
    EXPECT_THAT(dark.colours("head_001.ears"), ElementsAre("000"));
    EXPECT_THAT(Dressed(small, R"("head_id": 1, "skin_tone": 0)").colours("head_001.ears"), ElementsAre("222"));
}

TEST(CatalogueAssembly, RefusesANameOrKeyThatIsNotThereWithTheNearest) {
    const SmallCatalogue small;
    const auto refusal = [&](const std::string& keys) -> std::string {
        try {
            return Dressed(small, keys).names(false)[0];
        } catch (const InputError& error) {
            return error.what();
        }
    };
    EXPECT_THAT(refusal(R"("items": "shirt_tea")"), HasSubstr(R"(nearest: "shirt_tee")"));
    EXPECT_THAT(refusal(R"("skin_tone": 9)"), HasSubstr("there is no skin tone 9"));
    EXPECT_THAT(refusal(R"("hair_tint": "brown")"), HasSubstr("hair_tint: this is not a colour"));
    EXPECT_THAT(refusal(R"("items": {"item": "gloves_thin", "tints": {"cuff": "#000000"}})"),
                HasSubstr("there are no regions"));
    EXPECT_THAT(refusal(R"("hairid": "short")"), HasSubstr(R"(Write "hair_id")"));
}

TEST(PaintedPicture, MatchesTheFlatRendererAndSeesThroughCutOuts) {
    const std::vector<Vec3> near{{-1, -1, 1}, {1, -0.8F, 1}, {0, 1, 1}};
    const std::vector<Vec3> far{{-1, -1, 0}, {1, -0.8F, 0}, {0, 1, 0}};
    const std::vector<Triangle> face{{0, 1, 2}};
    const Camera camera = look_from(Vec3::UnitZ(), Vec3::Zero(), 2, 32, 32);
    std::vector<PaintedMesh> meshes{{near, face, [](std::uint32_t, const Vec2&) { return Vec4(1, 0, 0, 0.2F); }},
                                    {far, face, [](std::uint32_t, const Vec2&) { return Vec4(0, 1, 0, 1); }}};
    Drawing flat;
    flat.add(near, face, Vec3::UnitX());
    EXPECT_EQ(render_painted(meshes, camera).at(16, 16), render(flat, camera).at(16, 16));
    meshes[0].cutoffs = {0.5F};
    EXPECT_EQ(render_painted(meshes, camera).at(16, 16).r, 0);
}

}  // namespace fitgate::testing
