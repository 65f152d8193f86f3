#include "qa/raster/key_buffer.h"

#include <random>
#include <set>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "qa/geometry/shape.h"

namespace fitgate {
namespace {

constexpr int keyed_width_px = 83;
constexpr int keyed_height_px = 61;
constexpr float keyed_lead_m = 0.2F;

struct KeyedScene {
    explicit KeyedScene(unsigned seed) {
        std::mt19937 random(seed);
        std::uniform_real_distribution<float> unit(0, 1);
        const auto within = [&](float x, float y, float z) {
            return Vec3{x * unit(random), y * unit(random), z * unit(random)};
        };
        for (Soup* soup : {&backdrop, &subjects, &occluders}) {
            for (int i = 0; i < 40; ++i) {
                const Vec3 corner = within(100, 80, 1) - Vec3(15, 15, 0);
                const float size_px = i % 7 == 0 ? 60 : 14;
                soup->add(Corners{corner + within(size_px, size_px, 0.2F), corner + within(size_px, size_px, 0.2F),
                                  corner + within(size_px, size_px, 0.2F)},
                          std::vector<Triangle>{{0, 1, 2}});
            }
        }
    }

    Soup backdrop;
    Soup subjects;
    Soup occluders;
};

/// Side, x, y, id, and whether it leads the backdrop by far.
using KeyedPixel = std::tuple<int, int, int, std::uint32_t, bool>;

bool counts_in_part(int x, int y) {
    return (x + y) % 3 != 0;
}

std::set<KeyedPixel> key_by_buffer(const KeyedScene& scene, const Box& wanted_px = {}) {
    std::vector<std::uint32_t> ids(scene.subjects.triangles.size());
    for (std::uint32_t i = 0; i < ids.size(); ++i) ids[i] = i % 2 == 0 ? i : i | KeyBuffer::in_part;
    KeyBuffer& buffer = thread_key_buffer();
    buffer.resize(keyed_width_px, keyed_height_px);
    if (!wanted_px.isEmpty()) {
        buffer.want_nothing();
        const std::vector<Vec3> rim{wanted_px.min(), wanted_px.corner(Box::BottomRightFloor), wanted_px.max(),
                                    wanted_px.corner(Box::TopLeftFloor), Vec3::Zero()};
        buffer.want_between(rim, std::array<std::array<std::uint32_t, 2>, 2>{{{0, 1}, {2, 3}}});
    }
    buffer.clear();
    buffer.draw_backdrop(scene.backdrop.points_m, scene.backdrop.triangles);
    buffer.draw_subjects(scene.subjects.points_m, scene.subjects.triangles, ids);
    buffer.key([](const std::uint32_t*, int first_x, int y, unsigned in_doubt) {
        for (int i = 0; i < KeyBuffer::strip_px; ++i) in_doubt &= counts_in_part(first_x + i, y) ? ~0U : ~(1U << i);
        return in_doubt;
    });
    buffer.draw_occluders(scene.occluders.points_m, scene.occluders.triangles);
    std::set<KeyedPixel> pixels;
    for (int side = 0; side < 2; ++side) {
        const KeyBuffer::Runs runs = buffer.runs(side, keyed_lead_m);
        for (const bool is_far : {false, true}) {
            for (const PixelRun& run : is_far ? runs.far : runs.close) {
                for (int x = run.first_x; x <= run.last_x; ++x)
                    pixels.emplace(side, x, run.y, buffer.id_at(side, x, run.y), is_far);
            }
        }
    }
    return pixels;
}

/// Tries every triangle at one pixel.
std::pair<float, std::uint32_t> nearest_at_pixel(const Soup& soup, int side, int x, int y, Sides sides) {
    std::pair<float, std::uint32_t> nearest{-1e9F, no_triangle};
    for (std::uint32_t i = 0; i < soup.triangles.size(); ++i) {
        const float* corners = soup.points_m[3 * std::size_t{i}].data();
        if (std::min({corners[0], corners[3], corners[6]}) > x + 1.0F ||
            std::max({corners[0], corners[3], corners[6]}) < x + 0.0F ||
            std::min({corners[1], corners[4], corners[7]}) > y + 1.0F ||
            std::max({corners[1], corners[4], corners[7]}) < y + 0.0F)
            continue;
        const LineHit hit = hit_plane(soup.shape().lane_corners(i), make_lanes(x + 0.5F, y + 0.5F, 0, 0),
                                      make_lanes(0, 0, side == 0 ? 1 : -1, 0));
        // Rows run downwards, so a front face's normal points away.
        if (hit.place.minCoeff() >= 0 && hit.place.sum() <= 1 && (sides == Sides::both || hit.facing < 0))
            nearest = std::max(nearest, {hit.distance, i});
    }
    return nearest;
}

std::set<KeyedPixel> key_pixel_by_pixel(const KeyedScene& scene) {
    std::set<KeyedPixel> pixels;
    for (int i = 0; i < 2 * keyed_width_px * keyed_height_px; ++i) {
        const int side = i % 2;
        const int x = i / 2 % keyed_width_px;
        const int y = i / 2 / keyed_width_px;
        const auto [nearness_m, id] = nearest_at_pixel(scene.subjects, side, x, y, Sides::front);
        if (id == no_triangle || (id % 2 == 1 && !counts_in_part(x, y))) continue;
        const float backdrop_m = nearest_at_pixel(scene.backdrop, side, x, y, Sides::both).first;
        if (nearness_m > backdrop_m && nearness_m >= nearest_at_pixel(scene.occluders, side, x, y, Sides::front).first)
            pixels.emplace(side, x, y, id, nearness_m > backdrop_m + keyed_lead_m);
    }
    return pixels;
}

TEST(KeyBuffer, KeysWhatALineThroughEachPixelDoes) {
    const KeyedScene scene(3);
    const std::set<KeyedPixel> expected = key_pixel_by_pixel(scene);
    std::vector<KeyedPixel> different;
    std::ranges::set_symmetric_difference(key_by_buffer(scene), expected, std::back_inserter(different));
    EXPECT_GT(expected.size(), 300U);
    // A centre within a thousandth of a pixel of an edge counts as inside.
    EXPECT_LE(different.size(), 6U);
}

TEST(KeyBuffer, KeysTheSamePixelsInTheTilesThatAreWantedAndNoOthers) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        const KeyedScene scene(seed);
        std::set<KeyedPixel> expected = key_by_buffer(scene);
        std::erase_if(expected, [](const KeyedPixel& pixel) {
            return std::get<1>(pixel) < 16 || std::get<1>(pixel) >= 48 || std::get<2>(pixel) < 24;
        });
        // What another picture left must not show.
        key_by_buffer(KeyedScene(seed + 100));
        EXPECT_FALSE(expected.empty());
        EXPECT_EQ(key_by_buffer(scene, Box(Vec3(17, 30, 0), Vec3(41, 900, 0))), expected);
    }
}

TEST(KeyBuffer, GivesTheSamePixelsAtEveryVectorWidth) {
    const KeyedScene scene(4);
    const std::set<KeyedPixel> widest = key_by_buffer(scene);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(key_by_buffer(scene), widest) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(KeyBuffer, LosesNoPixelBetweenTheTrianglesOfASheet) {
    // Its spokes run exactly through the centres of pixels.
    const Vec3 hub(200.5F, 200.5F, 1);
    Soup sheet;
    for (int spoke = 0; spoke < 360; ++spoke) {
        const auto end = [&](int at) {
            return Vec3(hub + 400 * Vec3(std::cos(radians(at % 360)), std::sin(radians(at % 360)), 0));
        };
        sheet.add(Corners{hub, end(spoke), end(spoke + 1)}, std::vector<Triangle>{{0, 1, 2}});
    }
    KeyBuffer buffer;
    buffer.resize(400, 400);
    buffer.clear();
    buffer.draw_backdrop(sheet.points_m, sheet.triangles);
    int lost = 0;
    for (int i = 0; i < 400 * 400; ++i) lost += buffer.backdrop_at(0, i % 400, i / 400) == 1 ? 0 : 1;
    EXPECT_EQ(lost, 0);
}

}  // namespace
}  // namespace fitgate
