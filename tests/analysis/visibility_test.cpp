// The whole search, against a reference that shares none of its code: no covers, trees, fans or classes.

#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include "qa/analysis/patches/search.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

/// Every triangle is tried, with Möller and Trumbore's test, in plain numbers so that it is quick unoptimised.
bool meets_mesh(const Mesh& mesh, const Vec3& origin, const Vec3& direction, float reach_m) {
    struct Plain {
        float x, y, z;
    };
    const auto minus = [](const float* a, const float* b) { return Plain{a[0] - b[0], a[1] - b[1], a[2] - b[2]}; };
    const auto volume = [](Plain a, Plain b, Plain c) {
        return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
    };
    const float* points = mesh.positions[0].data();
    const float* start = origin.data();
    const Plain back{-direction.x(), -direction.y(), -direction.z()};
    return std::ranges::any_of(mesh.triangles, [&](const Triangle& face) {
        const float* corner = points + std::size_t{3} * face[0];
        const Plain first = minus(points + std::size_t{3} * face[1], corner);
        const Plain second = minus(points + std::size_t{3} * face[2], corner);
        const Plain offset = minus(start, corner);
        const float whole = volume(first, second, back);
        const float u = volume(offset, second, back) / whole;
        const float v = volume(first, offset, back) / whole;
        const float along = volume(first, second, offset) / whole;
        return u >= 0 && v >= 0 && u + v <= 1 && along > 1e-4F && along < reach_m;
    });
}

/// Of the cameras that face a point of the lump, the share that the screen, the third part, does not block.
float open_share(const Character& arm, const Vec3& point, const Vec3& normal) {
    float facing = 0;
    float open = 0;
    for (int i = 0; i < 18 * 7; ++i) {
        const float turn = radians(20.0F * (i % 18));
        const float rise = radians(15.0F * (i % 7) - 15);
        const Vec3 to_camera(std::cos(rise) * std::sin(turn), std::sin(rise), std::cos(rise) * std::cos(turn));
        if (to_camera.dot(normal) < 0.5F) continue;
        ++facing;
        open += meets_mesh(arm.parts[2].mesh, point, to_camera, 9) ? 0 : 1;
    }
    return open / std::max(facing, 1.0F);
}

struct Reference {
    float outside_mm2 = 0;
    float glimpsed_mm2 = 0;  ///< By any camera.
    float plain_mm2 = 0;     ///< By most.
};

/// The lump is the only skin outside the sleeve, which is the second part.
Reference look_at_lump(const Character& arm) {
    Reference reference;
    const Mesh& skin = arm.parts[0].mesh;
    for (const Triangle& face : skin.triangles) {
        const Vec3& corner = skin.positions[face[0]];
        if (std::hypot(corner.y() - arm_height_m, corner.z()) < 0.0505F) continue;
        const Vec3 first = skin.positions[face[1]] - corner;
        const Vec3 second = skin.positions[face[2]] - corner;
        float outside_mm2 = 0;
        for (const Vec2& place : {Vec2(1, 1), Vec2(4, 1), Vec2(1, 4), Vec2(2, 2)}) {
            const Vec3 point = corner + (place.x() * first + place.y() * second) / 6;
            if (meets_mesh(arm.parts[1].mesh, point, Vec3(point.x(), arm_height_m, 0) - point, 1))
                outside_mm2 += first.cross(second).norm() / 8 * mm2_per_m2;
        }
        if (outside_mm2 == 0) continue;
        const float open = open_share(arm, corner + (first + second) / 3, first.cross(second).normalized());
        reference.outside_mm2 += outside_mm2;
        reference.glimpsed_mm2 += open > 0 ? outside_mm2 : 0;
        reference.plain_mm2 += open > 0.6F ? outside_mm2 : 0;
    }
    return reference;
}

TEST(Patches, AreFaultsWhereCamerasSeeThemAndLoseNoAreaWhereNoneDoes) {
    std::mt19937 random(5);
    std::uniform_real_distribution<float> unit(0, 1);
    std::array<int, 3> hidden_glimpsed_plain{};
    for (int trial = 0; trial < 12; ++trial) {
        const float x_m = 0.15F + 0.3F * unit(random);
        const float turn_rad = -pi * unit(random);
        const Radius lump = [&](float at_m, float angle_rad) {
            return with_lump(arm_radius_m, 0.016F, x_m)(at_m, angle_rad - turn_rad);
        };
        // A closed drum around the arm, an open one around the lump, or a ring beside it.
        const float from_m = x_m + (trial % 3 == 2 ? 0.06F : -0.08F);
        Part screen = tube_part(
            "screen", trial % 3 == 0 ? Tube{constant_radius(0.25F), -0.1F, 0.8F, 2, 12, true, "upper"}
                                     : Tube{constant_radius(0.25F), from_m, from_m + 0.16F, 2, 12, false, "upper"});
        screen.role = Role::rigid;
        const Character arm = limb_character(
            {arm_part(lump, 141, 48), tube_part("sleeve", {constant_radius(0.06F), 0.05F, 0.55F, 6, 24}), screen});
        const Reference reference = look_at_lump(arm);

        const Fitting fitting(arm);
        Frame frame(fitting);
        const FramePatches found = find_patches(frame);
        float fault_mm2 = 0;
        for (const Patch& patch : found.reported) fault_mm2 += patch.is_fault() ? patch.area_m2 * mm2_per_m2 : 0;
        SCOPED_TRACE(trial);
        EXPECT_NEAR(std::reduce(found.area_m2.begin(), found.area_m2.end()) * mm2_per_m2, reference.outside_mm2,
                    0.05F * reference.outside_mm2);
        EXPECT_LE(fault_mm2, 1.05F * reference.glimpsed_mm2);
        EXPECT_GE(fault_mm2, 0.95F * reference.plain_mm2);
        ++hidden_glimpsed_plain[reference.glimpsed_mm2 == 0                       ? 0
                                : reference.plain_mm2 > reference.outside_mm2 / 2 ? 2
                                                                                  : 1];
    }
    EXPECT_THAT(hidden_glimpsed_plain, ::testing::Each(::testing::Ge(3)));
}

}  // namespace
}  // namespace fitgate::testing
