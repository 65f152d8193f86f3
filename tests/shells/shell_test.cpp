#include "qa/shells/shell.h"

#include "qa/generate/generator.h"
#include "qa/geometry/topology.h"
#include "qa/io/asset_file.h"
#include "qa/model/error.h"
#include "qa/motion/skinning.h"
#include "qa/shells/segment.h"
#include "tests/support/harness.h"

namespace fitgate::testing {
namespace {

using ::testing::ElementsAre;

const Character& segmented_model() {
    static const Character body = segments::segment_body(build_character({}));
    return body;
}

Soup soup_at_rest(const Character& character) {
    Soup soup;
    for (const Part& part : character.parts)
        soup.add(skin_mesh(part.mesh, rest_posture(character.skeleton)), part.mesh.triangles);
    soup.build_tree();
    return soup;
}

std::vector<Island> islands_of_shell(const Mesh& mesh) {
    WeldedMesh welded = weld(mesh, mesh.positions);
    return wind_consistently(welded.triangles);
}

Vec3 joint_of_model(const std::string& name) {
    return rest_world_transforms(segmented_model().skeleton)[find_bone(segmented_model().skeleton, name)].translation();
}

}  // namespace

TEST(Shell, IsOneClosedSolidAcrossSegmentsAtItsOffset) {
    const Mesh mesh = shell::make_shell(segmented_model(), {.segments = {"torso", "arm_*"}}).garment.mesh;
    ASSERT_EQ(islands_of_shell(mesh).size(), 1U);
    EXPECT_TRUE(islands_of_shell(mesh)[0].is_closed);
    // Straight out from the back: the lining, then the outside.
    const Soup cloth = soup_at_rest({{}, segmented_model().skeleton, {{.mesh = mesh}}});
    const auto crossings_m = [](const Soup& soup) {
        std::set<float> found;
        soup.shape().pierce({0.03F, 1.25F, 0}, -Vec3::UnitZ(), 0, 1,
                            [&](const Spot& spot, float) { found.insert(spot.distance_m); });
        return std::vector(found.begin(), found.end());
    };
    const float skin_m = crossings_m(soup_at_rest(segmented_model())).at(0);
    EXPECT_THAT(crossings_m(cloth), ElementsAre(::testing::FloatNear(skin_m + 0.009F, 0.001F),
                                                ::testing::FloatNear(skin_m + 0.012F, 0.001F)));
}

TEST(Shell, EndsInAFlatRimAtTheBonePlaneWithTheSkinsWeights) {
    const Mesh mesh =
        shell::make_shell(segmented_model(), {.segments = {"leg_*"}, .cuts = {{"calf_?", 0.5F}}}).garment.mesh;
    const Vec3 along = joint_of_model("foot_l") - joint_of_model("calf_l");
    const Eigen::Hyperplane<float, 3> plane(along.normalized(), joint_of_model("calf_l") + along / 2);
    std::size_t on_rim = 0;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const float height_m = plane.signedDistance(mesh.positions[vertex]);
        if (mesh.positions[vertex].x() < 0 || height_m < -0.01F) continue;
        ++on_rim;
        EXPECT_NEAR(height_m, 0, 1e-4F);
        EXPECT_EQ(segmented_model().skeleton[mesh.joints[mesh.influences_of(vertex)[0].joint].bone].name, "calf_l");
    }
    EXPECT_GE(on_rim, 16U);
}

TEST(Shell, HidesOnlySegmentsThatItCoversWholly) {
    const auto hiding = [](const shell::Recipe& recipe) { return shell::make_shell(segmented_model(), recipe).hiding; };
    EXPECT_THAT(hiding({.segments = {"torso", "arm_upper_?"}, .cuts = {{"upperarm_l", 0.5F}}}).hides,
                ElementsAre("torso", "arm_upper_r"));
    EXPECT_FALSE(hiding({.segments = {"leg_*"}}).swaps_in_upper_torso);
    const segments::Hiding high_waist = hiding({.segments = {"torso", "leg_upper_?"}, .cuts = {{"spine_02", 0}}});
    EXPECT_TRUE(high_waist.swaps_in_upper_torso);
    EXPECT_TRUE(shell::common_hiding({{"torso"}}, high_waist).swaps_in_upper_torso);
}

TEST(Shell, PutsEachRegionOnItsOwnChannelOfTheMask) {
    const shell::Recipe recipe{.segments = {"arm_*"},
                               .regions = {{"body"}, {"cuff", {}, {"arm_lower_l"}, {{"lowerarm_l", 0.5F, 0, true}}}}};
    const Mesh mesh = shell::make_shell(segmented_model(), recipe).garment.mesh;
    const Image mask = shell::shell_mask(recipe);
    const float border_m = (joint_of_model("lowerarm_l").x() + joint_of_model("hand_l").x()) / 2;
    for (const Triangle& face : mesh.triangles) {
        const float x_m = centre_of(corners_of(mesh.positions, face)).x();
        const Vec2 pixel = mesh.uvs[face[0]] * mask.width;
        EXPECT_EQ(mask.at(pixel.x(), pixel.y()).g == 255, x_m > border_m) << x_m;
    }
}

TEST(Shell, LeavesNothingOnTheArmsOfATorsoThatIsCutAtTheWaist) {
    const Character child = segments::segment_body(build_character({.age = Age::child}));
    EXPECT_EQ(
        islands_of_shell(shell::make_shell(child, {.segments = {"torso"}, .cuts = {{"spine_02", 0}}}).garment.mesh)
            .size(),
        1U);
}

TEST(Shell, IsTheSameOnABodyThatIsMirroredOrWoundInsideOut) {
    Character mirrored = segmented_model();
    mirrored.skeleton.bones[0].rest.scale.x() *= -1;
    Character inside_out = segmented_model();
    for (Part& part : inside_out.parts) std::ranges::for_each(part.mesh.triangles, flip);
    const auto back_z_m = [](const Character& body) {
        const shell::Shell made = shell::make_shell(body, {.segments = {"torso"}});
        EXPECT_THAT(made.hiding.hides, ElementsAre("torso"));
        return std::ranges::min(made.garment.mesh.positions, {}, [](const Vec3& at) { return at.z(); }).z();
    };
    EXPECT_NEAR(back_z_m(mirrored), back_z_m(segmented_model()), 0.002F);
    EXPECT_NEAR(back_z_m(inside_out), back_z_m(segmented_model()), 0.002F);
}

TEST(Shell, RefusesALogoOnARigWithoutKnownShoulders) {
    Character body = segmented_model();
    for (Bone& bone : body.skeleton.bones) bone.name = "Bone";
    const shell::Recipe recipe{.segments = {"torso"}, .logo = true};
    EXPECT_THAT([&] { shell::make_shell(body, recipe); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("logo")));
}

TEST(Shell, CarriesTheBodysMorphs) {
    Character body = build_character({});
    body.parts[0].mesh.morphs = {{"tall", 0, std::vector<Vec3>(body.parts[0].mesh.positions.size(), {0, 0.1F, 0})}};
    const Mesh mesh =
        shell::make_shell(segments::segment_body(body), {.segments = {"leg_*"}, .cuts = {{"calf_?", 0.5F}}})
            .garment.mesh;
    for (const Vec3& offset : mesh.morphs.at(0).offsets) EXPECT_NEAR(offset.y(), 0.1F, 1e-4F);
}

TEST(Shell, BoxesRealToesInSoThatEverySliceIsConvex) {
    SKIP_WITHOUT_CORPUS();
    const Character body =
        segments::segment_body(read_asset(corpus_file("bodies/Superhero_Male_FullBody.gltf")).character);
    const Mesh foot = body.parts[16].mesh;
    Box bounds;
    for (const Vec3& point : foot.positions) bounds.extend(point);
    // The most faces that a line across the toes meets: two, if the shoe is convex there.
    const auto most_crossings = [&](bool toe_box) {
        const Part shoe =
            shell::make_shell(body, {.segments = {"foot_l"}, .offset_m = 0.003F, .thickness_m = 0, .toe_box = toe_box})
                .garment;
        const Soup cloth = soup_at_rest({{}, body.skeleton, {shoe}});
        int most = 0;
        for (int step = 0; step < 400; ++step) {
            const int row = step / 20;
            int crossings = 0;
            cloth.shape().pierce({0, 0.0021F * (step % 20), bounds.max().z() - 0.0023F * row}, Vec3::UnitX(), 0, 1,
                                 [&](const Spot& spot, float) {
                                     crossings += spot.place.minCoeff() > 0 && spot.place.sum() < 1 ? 1 : 0;
                                 });
            most = std::max(most, crossings);
        }
        for (const Vec3& point : foot.positions) {
            if (!toe_box || point.z() < bounds.center().z()) continue;
            const Spot nearest = cloth.shape().nearest(point, 1);
            EXPECT_GT(cloth.shape().normal(nearest.triangle).dot(cloth.shape().point(nearest) - point), 0);
        }
        return most;
    };
    EXPECT_GT(most_crossings(false), 2);
    EXPECT_EQ(most_crossings(true), 2);
}

}  // namespace fitgate::testing
