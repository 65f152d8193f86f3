#include "tests/support/limbs.h"
#include "tests/support/posed.h"

namespace fitgate::testing {
namespace {

using FixingOwnBones = FilesTest;

TEST_F(FixingOwnBones, WhatWasLeftBehindGetsWeightsAndACuffKeepsItsBone) {
    const std::string body = save("body.glb", limb_character({coarse_arm()}));
    const std::string bend = save("bend.glb", limb_character({}), {elbow_bend(40)});
    Character garment = limb_character({sleeve_part()});
    add_own_bone(garment, {"cuff", 2, {}}, [](const Vec3& at_m) { return at_m.x() > 0.52F; });
    add_own_bone(garment, {"leftover", no_bone, {}},
                 [](const Vec3& at_m) { return std::abs(at_m.x() - 0.45F) < 0.005F; });
    const Outcome outcome = run_fitgate({"fix", body, save("sleeve.glb", garment), "--clips", bend, "--only", "weights",
                                         "--no-images", "--out", folder / "fixed"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out;
    const std::string clip =
        save("lift.glb", {"", garment.skeleton}, {{"Lift", {{4, {Interpolation::linear, {0}, {Vec3(0, 0.2F, 0)}}}}}});
    EXPECT_NEAR(posed_points({{body, folder / "fixed/sleeve.glb"}, {clip}}, "sleeve").back().y(),
                garment.parts[0].mesh.positions.back().y() + 0.2F, 1e-4);
}

}  // namespace
}  // namespace fitgate::testing
