#include "qa/motion/two_bone_ik.h"

#include <algorithm>

#include "qa/motion/humanoid/bind_alignment.h"

namespace fitgate {
namespace {

Affine world_of(const Skeleton& skeleton, const Pose& pose, BoneIndex bone) {
    Affine world = Affine::Identity();
    for (; bone != no_bone; bone = skeleton[bone].parent) world = to_affine(pose[bone]) * world;
    return world;
}

/// The unit part of `vector` that is across a unit axis; any such direction if it has none.
Vec3 across(const Vec3& vector, const Vec3& axis) {
    const Vec3 flat = vector - vector.dot(axis) * axis;
    return flat.norm() > 1e-5F * vector.norm() ? flat.normalized() : axis.unitOrthogonal();
}

}  // namespace

void turn_in_world(const Skeleton& skeleton, Pose& pose, BoneIndex bone, const Quat& turn) {
    const Eigen::Matrix3f above = world_of(skeleton, pose, skeleton[bone].parent).linear();
    pose[bone].rotation = (Quat(above.inverse() * turn * above) * pose[bone].rotation).normalized();
}

void reach(const Skeleton& skeleton, Pose& pose, const IkChain& limb, const Vec3& hinge, const Vec3& target_m,
           const Vec3& pole) {
    const auto at = [&](BoneIndex bone) -> Vec3 { return world_of(skeleton, pose, bone).translation(); };
    const Vec3 root = at(limb.upper);
    const float upper_m = (at(limb.lower) - root).norm();
    const float lower_m = (at(limb.end) - at(limb.lower)).norm();
    if (upper_m == 0 || lower_m == 0 || target_m == root) return;
    const Vec3 line = (target_m - root).normalized();
    const float span_m = std::clamp((target_m - root).norm(), std::abs(upper_m - lower_m), upper_m + lower_m);
    const float cosine =
        std::clamp((upper_m * upper_m + span_m * span_m - lower_m * lower_m) / (2 * upper_m * span_m), -1.0F, 1.0F);
    const Vec3 out = across(pole, line);
    const Vec3 upper = cosine * line + std::sqrt(1 - cosine * cosine) * out;

    turn_in_world(skeleton, pose, limb.upper, swing_between(at(limb.lower) - root, upper));
    const Vec3 hinge_now = across(world_of(skeleton, pose, limb.upper).linear() * hinge, upper);
    const Vec3 hinge_wanted = out.cross(line);
    const float roll = std::atan2(hinge_now.cross(hinge_wanted).dot(upper), hinge_now.dot(hinge_wanted));
    turn_in_world(skeleton, pose, limb.upper, Quat(Eigen::AngleAxisf(roll, upper)));
    // Straightening first makes the bend a turn about the hinge alone.
    turn_in_world(skeleton, pose, limb.lower, swing_between(at(limb.end) - at(limb.lower), upper));
    turn_in_world(skeleton, pose, limb.lower, swing_between(upper, root + span_m * line - at(limb.lower)));
}

}  // namespace fitgate
