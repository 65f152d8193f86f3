#include "qa/motion/constraints.h"

#include "qa/motion/humanoid/bind_alignment.h"

namespace fitgate {
namespace {

Affine world_of_bone(const Skeleton& skeleton, const Pose& pose, BoneIndex bone) {
    Affine world = Affine::Identity();
    for (; bone != no_bone; bone = skeleton[bone].parent) world = to_affine(pose[bone]) * world;
    return world;
}

/// At full weight.
Quat constrained_rotation(const Skeleton& skeleton, const Pose& pose, const Constraint& constraint) {
    const Quat& rest = skeleton[constraint.bone].rest.rotation;
    const Quat& source_rest = skeleton[constraint.source].rest.rotation;
    const Quat& source = pose[constraint.source].rotation;
    if (constraint.type == Constraint::Type::rotation) return rest * source_rest.conjugate() * source;
    if (constraint.type == Constraint::Type::roll) {
        const Quat turn = rest.conjugate() * source * source_rest.conjugate() * rest;
        return rest * swing_between(turn * constraint.axis, constraint.axis) * turn;
    }
    const Affine parent = world_of_bone(skeleton, pose, skeleton[constraint.bone].parent);
    const Vec3 toward =
        world_of_bone(skeleton, pose, constraint.source).translation() - parent * pose[constraint.bone].translation;
    return swing_between(rest * constraint.axis, decompose(parent).rotation.conjugate() * toward) * rest;
}

}  // namespace

void apply_constraints(const Skeleton& skeleton, Pose& pose) {
    for (const Constraint& constraint : skeleton.constraints) {
        const Quat& rest = skeleton[constraint.bone].rest.rotation;
        pose[constraint.bone].rotation =
            rest.slerp(constraint.weight, constrained_rotation(skeleton, pose, constraint)).normalized();
    }
}

}  // namespace fitgate
