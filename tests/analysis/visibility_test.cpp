// The whole search, against a reference that shares none of its code: no covers, trees, fans or classes.

#include <numeric>
#include <random>

#include <gmock/gmock.h>

#include "qa/analysis/patches/search.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

/// Every triangle is tried, with Möller and Trumbore's test. The meshes are at rest.
bool meets_mesh(const Mesh& mesh, const Vec3& origin, const Vec3& direction, float reach_m) {
    return std::ranges::any_of(mesh.triangles, [&](const Triangle& face) {
        const Vec3& corner = mesh.positions[face[0]];
        Eigen::Matrix3f axes;
        axes << mesh.positions[face[1]] - corner, mesh.positions[face[2]] - corner, -direction;
        const Vec3 at = axes.inverse() * (origin - corner);
        return at.x() >= 0 && at.y() >= 0 && at.x() + at.y() <= 1 && at.z() > 1e-4F && at.z() < reach_m;
    });
}

struct Reference {
    float outside_mm2 = 0;
    float open_share = 0;  ///< Of the cameras that face the tip of the lump, those that nothing blocks.
};

/// The lump is the only skin outside the sleeve, which is the second part.
Reference look_at_lump(const Character& arm, float x_m, const Vec3& outward) {
    Reference reference;
    const Mesh& skin = arm.parts[0].mesh;
    for (const Triangle& face : skin.triangles) {
        const Vec3& corner = skin.positions[face[0]];
        const Vec3 first = skin.positions[face[1]] - corner;
        const Vec3 second = skin.positions[face[2]] - corner;
        if (std::hypot(corner.y() - arm_height_m, corner.z()) < 0.0505F) continue;
        for (const Vec2& place : {Vec2(1, 1), Vec2(4, 1), Vec2(1, 4), Vec2(2, 2)}) {
            const Vec3 point = corner + (place.x() * first + place.y() * second) / 6;
            if (meets_mesh(arm.parts[1].mesh, point, Vec3(point.x(), arm_height_m, 0) - point, 1))
                reference.outside_mm2 += first.cross(second).norm() / 8 * mm2_per_m2;
        }
    }
    const Vec3 tip = Vec3(x_m, arm_height_m, 0) + 0.0665F * outward;
    float facing = 0;
    for (int i = 0; i < 24 * 11; ++i) {
        const float turn = radians(15.0F * (i % 24));
        const float rise = radians(10.0F * (i % 11) - 20);
        const Vec3 to_camera(std::cos(rise) * std::sin(turn), std::sin(rise), std::cos(rise) * std::cos(turn));
        if (to_camera.dot(outward) < 0.5F) continue;
        ++facing;
        reference.open_share +=
            std::ranges::none_of(arm.parts, [&](const Part& part) { return meets_mesh(part.mesh, tip, to_camera, 9); })
                ? 1
                : 0;
    }
    reference.open_share /= facing;
    return reference;
}

TEST(Patches, AreFaultsWhereCamerasSeeThemAndLoseNoAreaWhereNoneDoes) {
    std::mt19937 random(5);
    std::uniform_real_distribution<float> unit(0, 1);
    std::array<int, 3> outcomes{};
    for (int trial = 0; trial < 18; ++trial) {
        const float x_m = 0.15F + 0.3F * unit(random);
        const float turn_rad = -pi * unit(random);
        const Radius lump = [&](float at_m, float angle_rad) {
            return with_lump(arm_radius_m, 0.016F, x_m)(at_m, angle_rad - turn_rad);
        };
        // A drum around the lump, closed or open at its ends, or a ring beside it.
        const float from_m = x_m + (trial % 3 == 2 ? 0.06F : -0.08F);
        Part screen =
            tube_part("screen", {constant_radius(0.25F), from_m, from_m + 0.16F, 2, 12, trial % 3 == 0, "upper"});
        screen.role = Role::skin;
        const Character arm = limb_character(
            {arm_part(lump, 141, 48), tube_part("sleeve", {constant_radius(0.06F), 0.05F, 0.55F, 6, 24}), screen});
        const Reference reference = look_at_lump(arm, x_m, {0, -std::sin(turn_rad), std::cos(turn_rad)});

        const Fitting fitting(arm);
        Frame frame(fitting);
        const FramePatches found = find_patches(frame);
        float fault_mm2 = 0;
        for (const Patch& patch : found.reported) fault_mm2 += patch.is_fault() ? patch.area_m2 * mm2_per_m2 : 0;
        SCOPED_TRACE(trial);
        EXPECT_NEAR(std::reduce(found.area_m2.begin(), found.area_m2.end()) * mm2_per_m2, reference.outside_mm2,
                    0.05F * reference.outside_mm2);
        if (reference.open_share == 0) {
            EXPECT_EQ(fault_mm2, 0);
        } else if (reference.open_share > 0.5F) {
            EXPECT_NEAR(fault_mm2, reference.outside_mm2, 0.05F * reference.outside_mm2);
        } else if (reference.open_share > 0.35F) {
            EXPECT_GT(fault_mm2, reference.outside_mm2 / 2);
        }
        ++outcomes[reference.open_share == 0 ? 0 : reference.open_share > 0.5F ? 2 : 1];
    }
    EXPECT_THAT(outcomes, ::testing::Each(::testing::Ge(4)));
}

}  // namespace
}  // namespace fitgate::testing
