#include <random>

#include "qa/analysis/reuse/rest_cache.h"
#include "qa/exam/check.h"
#include "tests/support/harness.h"
#include "tests/support/limbs.h"
#include "tests/support/searches.h"

namespace fitgate::testing {
namespace {

float expect_searches_to_agree(const RestCache& rest, const Clip& clip, float time_s) {
    Frame frame(rest.fitting());
    frame.pose(sample_posture(rest.fitting().character.skeleton, clip, time_s));
    return expect_quick_search_to_find_all(frame);
}

Radius rippled(std::mt19937& random, float radius_m) {
    std::uniform_real_distribution<float> unit(0, 1);
    return [radius_m, along = 20 + 60 * unit(random), around = static_cast<float>(1 + random() % 4),
            height_m = 0.004F + 0.005F * unit(random)](float x_m, float angle_rad) {
        return radius_m + height_m * std::sin(along * x_m) * std::cos(around * angle_rad);
    };
}

TEST(Patches, TheQuickSearchFindsWhatTheExhaustiveOneDoes) {
    std::mt19937 random(7);
    float area_mm2 = 0;
    for (int trial = 0; trial < 12; ++trial) {
        const Tube sleeve{rippled(random, 0.058F),      0.05F, 0.55F, 8 + trial * 3, 9 + trial, false,
                          trial % 3 == 0 ? "upper" : ""};
        const Character character =
            limb_character({arm_part(rippled(random, arm_radius_m), 40 - trial * 2, 14), tube_part("sleeve", sleeve)});
        area_mm2 += expect_searches_to_agree(RestCache(character), elbow_bend(8.0F * trial), 5 / 30.0F);
    }
    EXPECT_GT(area_mm2, 50000);
}

TEST(Patches, AgreeWithPointsTwoMillimetresApart) {
    std::mt19937 random(11);
    const Character character = limb_character({arm_part(rippled(random, arm_radius_m), 36, 16),
                                                tube_part("sleeve", {constant_radius(0.0535F), -0.05F, 0.75F, 9, 16})});
    const Fitting fitting(character);
    const Shape skin = fitting.surfaces[0].rest_wall();
    const Shape wall = fitting.surfaces[1].rest_wall();
    PatchTotals sampled;
    for (std::uint32_t triangle = 0; triangle < skin.triangles.size(); ++triangle) {
        if (std::abs(skin.normal(triangle).x()) > 0.9F) continue;  // The arm's two ends.
        std::vector<Tile> tiles;
        append_tiles(skin.corners(triangle), 0.004F, tiles);
        for (const Tile& tile : tiles) {
            const Vec3 point = point_on(skin.corners(triangle), middle_of(tile));
            const Spot nearest = wall.nearest(point, 1);
            if (wall.normal(nearest.triangle).dot(point - wall.point(nearest)) <= 0) continue;
            sampled.area_mm2 += area_of(skin.corners(triangle)) * to_polygon(tile).share() * mm2_per_m2;
            sampled.depth_mm = std::max(sampled.depth_mm, nearest.distance_m * mm_per_m);
        }
    }
    Frame frame(fitting);
    const PatchTotals found = totals_of(find_patches(frame));
    ASSERT_GT(sampled.area_mm2, 1000);
    EXPECT_NEAR(found.area_mm2, sampled.area_mm2, 0.03F * sampled.area_mm2);
    EXPECT_NEAR(found.depth_mm, sampled.depth_mm, 0.4F);
}

TEST(Patches, TheSearchesAgreeOnARealMisfit) {
    SKIP_WITHOUT_CORPUS();
    const DressedSubject subject =
        load_subject({{corpus_file("bodies/Superhero_Male_FullBody.gltf"), corpus_file("outfits/Male_Ranger_Legs.gltf"),
                       corpus_file("outfits/Male_Ranger_Arms.gltf")},
                      {corpus_file("clips/Jog_Fwd_Loop.glb")}});
    const RestCache rest(subject.outfit.character);
    for (const float time_s : {0.2F, 0.6F})
        EXPECT_GT(expect_searches_to_agree(rest, subject.playlist[1].clip, time_s), 3e5F);
}

TEST(Patches, TheSearchesAgreeInTheCreasesOfARealFit) {
    SKIP_WITHOUT_CORPUS();
    const DressedSubject subject = load_subject({{corpus_file("bodies/Superhero_Male_FullBody.gltf"),
                                                  corpus_file("shells/trousers.glb"), corpus_file("shells/shirt.glb")},
                                                 {corpus_file("clips/Roll.glb")}});
    const RestCache rest(subject.outfit.character);
    float area_mm2 = 0;
    for (const float time_s : {0.3F, 0.6F, 0.9F})
        area_mm2 += expect_searches_to_agree(rest, subject.playlist[1].clip, time_s);
    EXPECT_GT(area_mm2, 100);
}

TEST(Frame, SkinsItsPointsToTheBitAsPlainSkinningDoes) {
    const Character character = limb_character({arm_part(), sleeve_part()});
    const Fitting fitting(character);
    const Posture posture = sample_posture(character.skeleton, elbow_bend(70), 0.1F);
    Frame frame(fitting);
    frame.pose(posture);
    std::vector<Vec3> plain(fitting.surfaces[0].vertices.size());
    skin_vertices(character.parts[0].mesh, posture, fitting.surfaces[0].vertices, plain);
    EXPECT_TRUE(std::ranges::equal(frame.points(0), plain));
    EXPECT_NE(plain, fitting.surfaces[0].rest_m);
}

}  // namespace
}  // namespace fitgate::testing
