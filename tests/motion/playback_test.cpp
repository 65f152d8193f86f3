#include "tests/support/harness.h"
#include "tests/support/limbs.h"

namespace fitgate::testing {
namespace {

Vec3 wrist_at(const Skeleton& skeleton, const Clip& clip, float time_s) {
    return sample_posture(skeleton, clip, time_s).world[find_bone(skeleton, "hand")].translation();
}

TEST(Sampling, FollowsEachInterpolation) {
    Channel<float> channel{Interpolation::linear, {1, 3}, {10, 20}};
    EXPECT_FLOAT_EQ(sample(channel, 0), 10);
    EXPECT_FLOAT_EQ(sample(channel, 1.5F), 12.5F);
    channel.interpolation = Interpolation::step;
    EXPECT_FLOAT_EQ(sample(channel, 2.9F), 10);
    EXPECT_FLOAT_EQ(sample(channel, 3), 20);
    // The cube of the time, given by its values and slopes.
    EXPECT_NEAR(sample(Channel<float>{Interpolation::cubic, {1, 3}, {3, 1, 3, 27, 27, 27}}, 2), 8, 1e-5F);
}

TEST(Sampling, NegatedKeysMakeNoSpinAndCubicRotationsStayUnit) {
    Clip clip = elbow_bend(60);
    const Vec3 expected = wrist_at(arm_skeleton(), clip, 0.08F);
    clip.tracks[0].rotation.values[1].coeffs() *= -1;
    EXPECT_TRUE(wrist_at(arm_skeleton(), clip, 0.08F).isApprox(expected, 1e-5F));
    const Quat still(0, 0, 0, 0);
    EXPECT_NEAR(sample(
                    Channel<Quat>{
                        Interpolation::cubic, {0, 1}, {still, Quat::Identity(), still, still, Quat(0, 1, 0, 0), still}},
                    0.5F)
                    .norm(),
                1, 1e-6F);
}

TEST(Sampling, FramesRunFromTheFirstKeyToTheLast) {
    Clip clip = elbow_bend(60);
    clip.tracks[0].rotation.times_s = {2, 2.5F, 2.9999F};
    const std::vector<float> times_s = frame_times(clip, 30);
    EXPECT_EQ(times_s.size(), 31U);
    EXPECT_EQ(std::pair(times_s.front(), times_s.back()), std::pair(2.0F, 2.9999F));
    EXPECT_EQ(frame_times(clip, fps_of_keys).size(), 3U);
}

TEST(Skinning, MatchesTheWeightedSumOfTransformedPoints) {
    const Mesh mesh = arm_part(constant_radius(arm_radius_m), 15, 5).mesh;
    const Posture posture = sample_posture(arm_skeleton(), elbow_bend(80), 0.1F);
    const std::vector<Vec3> posed = skin_mesh(mesh, posture);
    for (std::size_t vertex = 0; vertex < posed.size(); ++vertex) {
        Vec3 expected = Vec3::Zero();
        for (const auto& [joint, weight] : mesh.influences_of(vertex))
            expected += weight * (posture.world[mesh.joints[joint].bone] *
                                  (mesh.joints[joint].inverse_bind * mesh.positions[vertex]));
        EXPECT_TRUE(posed[vertex].isApprox(expected, 1e-5F));
    }
}

TEST(ClipBinding, TakesOutCentimetresAnUpAxisAndABonePrefix) {
    Skeleton exported = arm_skeleton();
    const Quat to_z_up(Eigen::AngleAxisf(pi / 2, Vec3::UnitX()));
    for (Bone& bone : exported.bones) {
        bone.name.insert(0, "mixamorig1:");
        bone.rest.translation *= 100;
        ++bone.parent;
    }
    exported.bones[0].rest.rotation = to_z_up;
    exported.bones.insert(exported.bones.begin(),
                          {"Armature", no_bone, {Vec3::Zero(), to_z_up.inverse(), Vec3::Constant(0.01F)}, false});
    Clip clip = elbow_bend(60);
    clip.tracks[0].bone = 3;
    clip.tracks.push_back(
        {1, {Interpolation::linear, {0}, {Vec3(10, 20, 30)}}, {Interpolation::linear, {0}, {to_z_up}}, {}});
    const Clip bound = bind_clip(clip, exported, arm_skeleton(), Proportions::from_clip);
    EXPECT_TRUE(wrist_at(arm_skeleton(), bound, 0.1F).isApprox(wrist_at(exported, clip, 0.1F), 1e-5F));
}

TEST(ClipBinding, KeepingProportionsScalesTheHipsAndDropsOtherTranslations) {
    Skeleton small = arm_skeleton();
    for (Bone& bone : small.bones) bone.rest.translation /= 2;
    const auto moved_to = [](BoneIndex bone, const Vec3& place) {
        return Track{bone, {Interpolation::linear, {0}, {place}}, {}, {}};
    };
    const Clip clip{"Crouch", {moved_to(1, {0, arm_height_m - 0.4F, 0}), moved_to(2, {0.3F, 0, 0})}, {}};
    EXPECT_TRUE(wrist_at(small, bind_clip(clip, arm_skeleton(), small, Proportions::from_body), 0)
                    .isApprox(Vec3(0.29F, 0.5F, 0), 1e-5F));
}

}  // namespace
}  // namespace fitgate::testing
