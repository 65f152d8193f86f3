#include "qa/raster/shading.h"

#include <gtest/gtest.h>

#include "qa/raster/textured.h"

namespace fitgate::testing {
namespace {

TEST(Shading, EveryByteComesBackFromLinearLight) {
    for (int byte = 0; byte < 256; ++byte) EXPECT_EQ(to_srgb(to_linear({static_cast<std::uint8_t>(byte)})).r, byte);
    EXPECT_EQ(to_srgb({NAN, -1, 7}).r, 0);
    EXPECT_EQ(to_srgb({NAN, -1, 7}).b, 255);
}

TEST(Shading, ACutOutShowsWhatIsBehindItAndHidesItElsewhere) {
    const std::array<Triangle, 1> one{{{0, 1, 2}}};
    const auto sheet = [&](float nearness_m, const Vec4& colour, float cutoff) {
        return PaintedMesh{{{-2, -2, nearness_m}, {6, -2, nearness_m}, {-2, 6, nearness_m}},
                           one,
                           [colour](std::uint32_t, const Vec2& place) -> Vec4 {
                               return {colour.x(), colour.y(), colour.z(), place.x() < 0.25F ? 1.0F : 0.0F};
                           },
                           {cutoff}};
    };
    const std::array meshes{sheet(1, {1, 0, 0, 1}, 0.5F), sheet(0, {0, 0, 1, 1}, 0)};
    const Image image = render_painted(meshes, look_from(Vec3::UnitZ(), Vec3::Zero(), 2, 20, 20));
    EXPECT_GT(image.at(5, 10).r, 200);
    EXPECT_EQ(image.at(5, 10).b, 0);
    EXPECT_GT(image.at(15, 10).b, 200);
    EXPECT_EQ(image.at(15, 10).r, 0);
}

}  // namespace
}  // namespace fitgate::testing
