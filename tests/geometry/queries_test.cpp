// Each fast query against every triangle in turn.

#include <random>
#include <set>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "qa/geometry/polygon.h"
#include "qa/geometry/prisms.h"
#include "qa/geometry/ray_scene.h"
#include "qa/geometry/shape_scene.h"
#include "qa/geometry/tree_wave.h"
#include "qa/raster/components.h"
#include "qa/raster/id_buffer.h"

namespace fitgate {
namespace {

class RandomTriangles : public ::testing::TestWithParam<unsigned> {
protected:
    Vec3 point(float within) {
        return Vec3::NullaryExpr([&] { return within * unit_(random_); });
    }

    /// Built in one pose and refitted to another; for odd seeds, lazily.
    Soup soup(std::uint32_t count) {
        Soup made;
        for (std::uint32_t i = 0; i < count; ++i) {
            const Vec3 centre = point(1);
            made.add(Corners{centre + point(0.3F), centre + point(0.3F), centre + point(0.3F)},
                     std::vector<Triangle>{{0, 1, 2}});
        }
        made.build_tree();
        for (Vec3& corner : made.points_m) corner += point(0.1F);
        if (GetParam() % 2 == 0) {
            made.tree.refit(made.points_m, made.triangles);
        } else {
            made.tree.refit_lazily(made.points_m, made.triangles);
        }
        return made;
    }

private:
    std::mt19937 random_{GetParam()};
    std::uniform_real_distribution<float> unit_{-1, 1};
};

INSTANTIATE_TEST_SUITE_P(Seeded, RandomTriangles, ::testing::Values(1U, 2U));

TEST_P(RandomTriangles, NearestPlaceBeatsAFineLatticeAndTheTreeFindsIt) {
    const Soup made = soup(60);
    const Shape shape = made.shape();
    for (int trial = 0; trial < 10; ++trial) {
        const Vec3 from = point(1.2F);
        const Spot nearest = shape.nearest(from, 10);
        float lattice_m = 10;
        for (std::uint32_t triangle = 0; triangle < 60; ++triangle) {
            for (int u = 0; u <= 12; ++u) {
                for (int v = 0; u + v <= 12; ++v)
                    lattice_m = std::min(lattice_m, (point_on(shape.corners(triangle), Vec2(u, v) / 12) - from).norm());
            }
        }
        EXPECT_LE(nearest.distance_m, lattice_m + 1e-5F);
        EXPECT_NEAR((shape.point(nearest) - from).norm(), nearest.distance_m, 1e-5F);
        EXPECT_TRUE(nearest.place.minCoeff() >= 0 && nearest.place.sum() <= 1.00001F);
    }
}

TEST_P(RandomTriangles, ALineThatIsShortenedAsItGoesFindsTheNearestOfAllCrossings) {
    const Soup made = soup(300);
    int crossed = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const Vec3 from = point(1);
        const Vec3 direction = point(1).normalized();
        float expected_m = 1;
        bool meets_a_back = false;
        made.shape().pierce(from, direction, -0.2F, 1, [&](const Spot& spot, float facing) {
            expected_m = std::min(expected_m, spot.distance_m);
            meets_a_back |= facing > 0.5F;
        });
        float nearest_m = 1;
        made.shape().pierce_in_turn(from, direction, -0.2F, 1,
                                    [&](const Spot& spot, float) { return nearest_m = spot.distance_m; });
        EXPECT_EQ(nearest_m, expected_m);
        EXPECT_EQ(made.shape().is_pierced(from, direction, -0.2F, 1, 0.5F), meets_a_back);
        crossed += meets_a_back ? 1 : 0;
    }
    EXPECT_TRUE(crossed > 10 && crossed < 90);
}

TEST_P(RandomTriangles, LinesAndEmbreeMeetWhatSolvingForEachTriangleMeets) {
    const Soup made = soup(80);
    const RayScene scene(made.points_m, made.triangles);
    int blocked = 0;
    for (int trial = 0; trial < 40; ++trial) {
        const Ray ray{point(1), point(1).normalized()};
        std::map<float, std::uint32_t> expected;
        for (std::uint32_t triangle = 0; triangle < 80; ++triangle) {
            const Corners corners = made.shape().corners(triangle);
            Eigen::Matrix3f columns;
            columns << corners[1] - corners[0], corners[2] - corners[0], -ray.direction;
            const Vec3 solved = columns.inverse() * (ray.origin_m - corners[0]);
            if (solved.minCoeff() >= 0 && solved.x() + solved.y() <= 1) expected[solved.z()] = triangle;
        }
        std::set<std::uint32_t> pierced;
        made.shape().pierce(ray.origin_m, ray.direction, 0, 10,
                            [&](const Spot& spot, float) { pierced.insert(spot.triangle); });
        EXPECT_EQ(pierced.size(), expected.size());
        EXPECT_EQ(scene.escapes({&ray, 1})[0], expected.empty());
        EXPECT_EQ(scene.first_hits({&ray, 1})[0], expected.empty() ? no_triangle : expected.begin()->second);
        blocked += expected.empty() ? 0 : 1;
    }
    EXPECT_GT(blocked, 3);
}

TEST_P(RandomTriangles, ASceneOfShapesBlocksWhatEmbreeDoes) {
    std::vector<Soup> soups;
    Soup whole;
    ShapeScene scene;
    soups.reserve(6);
    for (const std::uint32_t count : {1, 300, 4, 20, 9, 30}) {
        scene.add(soups.emplace_back(soup(count)).shape(), static_cast<std::uint32_t>(whole.triangles.size()));
        whole.add(soups.back().points_m, soups.back().triangles);
    }
    std::vector<Ray> rays(400);
    for (Ray& ray : rays) ray = {point(1.2F), point(1).normalized()};
    const RayScene embree(whole.points_m, whole.triangles);
    EXPECT_EQ(scene.first_hits(rays), embree.first_hits(rays));
    EXPECT_EQ(scene.escapes(rays), embree.escapes(rays));
    EXPECT_THAT(scene.escapes(rays), ::testing::IsSupersetOf({true, false}));

    // Witnesses of other rays, of the same ones, and of shapes that are gone.
    std::vector<ShapeScene::Witness> witnesses(rays.size(), {9, 9});
    for (int round = 0; round < 3; ++round) {
        if (round == 1) std::ranges::reverse(rays);
        std::vector<bool> clear(rays.size(), true);
        scene.block(rays, clear, witnesses);
        EXPECT_EQ(clear, embree.escapes(rays));
    }
}

TEST_P(RandomTriangles, PrismCodesTellWhereEachPointLiesAtEveryVectorWidth) {
    const Soup made = soup(20);
    std::array<Triangle, prisms_at_once> triangles;
    std::copy_n(made.triangles.begin(), prisms_at_once, triangles.begin());
    std::vector<std::uint32_t> listed(30);
    std::iota(listed.begin(), listed.end(), 3 * prisms_at_once);
    std::vector<PrismCode> expected(listed.size(), 0);
    for (std::size_t i = 0; i < listed.size(); ++i) {
        for (int prism = 0; prism < prisms_at_once; ++prism) {
            const Corners corners = made.shape().corners(prism);
            const Vec3& point_m = made.points_m[listed[i]];
            const Vec2 place = place_in_plane(corners, point_m);
            const std::array holds{place.y() < 0, place.sum() > 1, place.x() < 0,
                                   area_vector(corners).dot(point_m - corners[0]) > 0};
            for (int byte = 0; byte < 4; ++byte) expected[i] |= (holds[byte] ? 1U : 0U) << (8 * byte + prism);
        }
    }
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::vector<PrismCode> codes(listed.size(), ~0U);
        find_prism_codes({made.points_m, triangles}, made.points_m, listed, codes.data());
        EXPECT_EQ(codes, expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_P(RandomTriangles, ASurveyOfPrismsFindsEveryCutAtEveryVectorWidth) {
    constexpr std::uint32_t face_count = 70;
    Soup made = soup(prisms_at_once + face_count);
    for (std::size_t i = 0; i < made.points_m.size(); i += 3) {
        const Vec3 inward = -0.8F * made.points_m[i];
        for (Vec3& corner : std::span(&made.points_m[i], 3)) corner += inward;
    }
    std::array<Triangle, prisms_at_once> triangles;
    std::copy_n(made.triangles.begin(), prisms_at_once, triangles.begin());
    std::vector<std::uint32_t> listed(3 * face_count);
    std::iota(listed.begin(), listed.end(), 3 * prisms_at_once);
    std::vector<PrismCode> codes(listed.size());
    find_prism_codes({made.points_m, triangles}, made.points_m, listed, codes.data());

    std::vector<FaceBlock> blocks(3);
    std::vector<FaceBlock::Column> expected(blocks.size());
    for (std::uint32_t row = 0; row < face_count; ++row) {
        FaceBlock& block = blocks[row / FaceBlock::rows];
        for (std::uint32_t corner = 0; corner < 3; ++corner)
            block.points[corner][row % FaceBlock::rows] = static_cast<std::uint8_t>(3 * row + corner);
        block.face_prisms[row % FaceBlock::rows] = 0x7F;
        expected[row / FaceBlock::rows][row % FaceBlock::rows] =
            0x7F & ~beyond_a_side(codes[3 * row] & codes[3 * row + 1] & codes[3 * row + 2]);
    }
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        SCOPED_TRACE(hwy::TargetName(target));
        std::vector<FaceBlock::Column> overlaps(blocks.size());
        std::vector<Blade> blades;
        const PrismSurvey survey =
            survey_prisms({made.points_m, triangles}, made.points_m, listed, blocks, overlaps.data(), blades);
        EXPECT_EQ(overlaps, expected);
        EXPECT_EQ(survey.has_face, 0x7F);
        EXPECT_EQ(survey.has_edge, 0);
        std::vector<unsigned> suspects(face_count, 0);
        for (const Blade& blade : blades) suspects[blade.row] = blade.prisms;
        int cuts = 0;
        for (std::uint32_t pair = 0; pair < 7 * face_count; ++pair) {
            const Corners target_corners = made.shape().corners(pair % 7);
            const Corners face = made.shape().corners(prisms_at_once + pair / 7);
            const bool is_suspect = (suspects[pair / 7] >> pair % 7 & 1U) != 0;
            EXPECT_TRUE(!is_suspect || may_cut(to_lanes(target_corners), to_lanes(face))) << pair;
            if (!cut_through(target_corners, face)) continue;
            EXPECT_TRUE(is_suspect && (survey.is_low >> pair % 7 & 1U) != 0) << pair;
            ++cuts;
        }
        EXPECT_GT(cuts, 10);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_P(RandomTriangles, AWaveOfBoxesMeetsEveryTriangleWhoseBoxOverlapsOne) {
    const Soup made = soup(300);
    std::vector<Box> boxes;
    std::multiset<std::pair<std::uint32_t, std::uint32_t>> expected;
    for (std::uint32_t query = 0; query < 90; ++query) {
        const Vec3 centre = point(1.5F);
        boxes.push_back(Box(centre).extend(centre + point(0.3F)));
        for (std::uint32_t triangle = 0; triangle < 300; ++triangle) {
            const Corners corners = made.shape().corners(triangle);
            if (Box(corners[0]).extend(corners[1]).extend(corners[2]).intersects(boxes.back()))
                expected.emplace(query, triangle);
        }
    }
    TreeWave wave;
    decltype(expected) found;
    for (const auto [query, triangle] : wave.in_boxes(made.tree, boxes)) found.emplace(query, triangle);
    EXPECT_EQ(found, expected);
    EXPECT_GT(found.size(), 50U);
    EXPECT_TRUE(wave.in_boxes(BoxTree(), boxes).empty());
}

TEST_P(RandomTriangles, TreesFindEveryPairOfWhichAnEdgePiercesTheOther) {
    const Soup first = soup(50);
    const Soup second = soup(50);
    const auto edge_pierces = [](const Corners& edges, const Corners& face) {
        for (int i = 0; i < 3; ++i) {
            const std::optional<LineHit> hit =
                hit_line(to_lanes(face), to_lanes(edges[i]), to_lanes(Vec3(edges[(i + 1) % 3] - edges[i])));
            if (hit && hit->distance >= 0 && hit->distance <= 1) return true;
        }
        return false;
    };
    std::set<std::pair<std::uint32_t, std::uint32_t>> expected;
    for (std::uint32_t i = 0; i < 50; ++i) {
        for (std::uint32_t j = 0; j < 50; ++j) {
            if (edge_pierces(first.shape().corners(i), second.shape().corners(j)) ||
                edge_pierces(second.shape().corners(j), first.shape().corners(i)))
                expected.emplace(i, j);
        }
    }
    std::set<std::pair<std::uint32_t, std::uint32_t>> found;
    first.tree.overlaps(second.tree, [&](std::uint32_t i, std::uint32_t j) {
        if (may_cut(first.shape().lane_corners(i), second.shape().lane_corners(j)) &&
            cut_through(first.shape().corners(i), second.shape().corners(j)))
            found.emplace(i, j);
    });
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(found, expected);
}

TEST_P(RandomTriangles, TilesAndTheirPiecesFillTheTriangle) {
    std::vector<Tile> tiles;
    append_tiles({point(1), point(1), point(1)}, 0.3F, tiles);
    std::vector<Polygon> pieces;
    std::transform(tiles.begin(), tiles.end(), std::back_inserter(pieces), to_polygon);
    for (int i = 0; i < 8; ++i) split_pieces(pieces, {point(1).head<2>(), point(1).head<2>()});
    float share = 0;
    for (const Polygon& piece : pieces) share += piece.share();
    EXPECT_GT(pieces.size(), tiles.size());
    EXPECT_NEAR(share, 1, 1e-4F);
}

TEST_P(RandomTriangles, TheRasterizerShowsWhatARayThroughEachPixelMeets) {
    const Soup made = soup(60);
    const Camera camera = look_from(view_direction(30, 20), Vec3::Zero(), 0.7F, 45, 37);
    IdBuffer buffer;
    buffer.reset(45, 37);
    draw_triangles(buffer, project_all(camera, made.points_m), made.triangles, 0, Sides::both);
    std::vector<Ray> rays;
    rays.reserve(45 * 37);
    for (int i = 0; i < 45 * 37; ++i)
        rays.push_back(
            {camera.unproject(Vec3(i % 45, static_cast<int>(i / 45), 5) + Vec3(0.5F, 0.5F, 0)), -camera.toward});
    const std::vector<std::uint32_t> hits = RayScene(made.points_m, made.triangles).first_hits(rays);
    for (int i = 0; i < 45 * 37; ++i) EXPECT_EQ(buffer.id_at(i % 45, i / 45), hits[i]) << "pixel " << i;
}

TEST(PixelComponents, JoinAtCornersButNotAcrossAGap) {
    const std::vector<PixelRun> runs{{0, 0, 1}, {0, 5, 5}, {1, 2, 4}, {1, 8, 9}, {3, 0, 9}};
    std::vector<std::size_t> sizes;
    for (const PixelComponent& component : connected_components(runs)) sizes.push_back(component.pixel_count);
    EXPECT_THAT(sizes, ::testing::ElementsAre(6, 2, 10));
}

}  // namespace
}  // namespace fitgate
