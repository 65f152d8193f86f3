#include "qa/repair/mend/bone_warp.h"

#include <algorithm>

namespace fitgate::repair {
namespace {

std::vector<BoneIndex> twins_in(const Skeleton& from, const Skeleton& to) {
    std::vector<BoneIndex> twins;
    for (const Bone& bone : from.bones) {
        const BoneIndex twin = find_bone(to, bone.name);
        twins.push_back(twin != no_bone && to[twin].is_joint ? twin : no_bone);
    }
    return twins;
}

BoneIndex only_child(const Skeleton& skeleton, std::span<const BoneIndex> twins, BoneIndex bone) {
    BoneIndex found = no_bone;
    for (BoneIndex child = bone + 1; child < skeleton.size(); ++child) {
        if (skeleton[child].parent != bone || twins[child] == no_bone) continue;
        if (found != no_bone) return no_bone;
        found = child;
    }
    return found;
}

/// The shortest turn between two unit vectors; none if they are opposite.
Quat swing(const Vec3& from, const Vec3& to) {
    const Vec3 axis = from.cross(to);
    const Quat turn(1 + from.dot(to), axis.x(), axis.y(), axis.z());
    return turn.norm() > 1e-4F ? turn.normalized() : Quat::Identity();
}

}  // namespace

std::vector<Affine> warp_bones(const Skeleton& from, const Skeleton& to, float scale) {
    constexpr float shortest_bone_m = 0.005F;
    // Two riggers put a spine's joints a little apart, and that is no reason to tilt the head.
    constexpr float least_posed_deg = 20;
    const std::vector<BoneIndex> twins = twins_in(from, to);
    const std::vector<Affine> from_world = rest_world_transforms(from);
    const std::vector<Affine> to_world = rest_world_transforms(to);
    std::vector<Affine> warps;
    std::vector<Quat> handed_down;
    for (BoneIndex bone = 0; bone < from.size(); ++bone) {
        const BoneIndex parent = from[bone].parent;
        Quat turn = parent == no_bone ? Quat::Identity() : handed_down[parent];
        Affine warp = parent == no_bone ? Affine(Eigen::Scaling(scale)) : warps[parent];
        if (twins[bone] != no_bone) {
            const Vec3 start_m = from_world[bone].translation();
            const Vec3 new_start_m = to_world[twins[bone]].translation();
            Eigen::Matrix3f stretch = scale * Eigen::Matrix3f::Identity();
            const BoneIndex child = only_child(from, twins, bone);
            const Vec3 along_m = from_world[child == no_bone ? bone : child].translation() - start_m;
            const Vec3 new_along_m = to_world[twins[child == no_bone ? bone : child]].translation() - new_start_m;
            if (std::min(along_m.norm(), new_along_m.norm()) > shortest_bone_m) {
                const Vec3 axis = along_m.normalized();
                turn = swing(turn * axis, new_along_m.normalized()) * turn;
                stretch += (new_along_m.norm() / along_m.norm() - scale) * axis * axis.transpose();
            }
            warp.linear() = turn.toRotationMatrix() * stretch;
            warp.translation() = new_start_m - warp.linear() * start_m;
        }
        warps.push_back(warp);
        handed_down.push_back(turn.angularDistance(Quat::Identity()) < radians(least_posed_deg) ? Quat::Identity()
                                                                                                : turn);
    }
    return warps;
}

void adopt_rest_pose(Skeleton& skeleton, const Skeleton& body) {
    const std::vector<BoneIndex> twins = twins_in(skeleton, body);
    const std::vector<Affine> body_world = rest_world_transforms(body);
    std::vector<std::optional<Affine>> wanted(twins.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (twins[bone] == no_bone) continue;
        wanted[bone] = body_world[twins[bone]];
        // The armature's own node takes the body's units and up axis, so that the body's clips play on the file.
        const BoneIndex holder = skeleton[bone].parent;
        const BoneIndex body_holder = body[twins[bone]].parent;
        if (holder != no_bone && !wanted[holder] && !skeleton[holder].is_joint)
            wanted[holder] = body_holder == no_bone ? Affine::Identity() : body_world[body_holder];
    }
    std::vector<Affine> world;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Affine above = skeleton[bone].parent == no_bone ? Affine::Identity() : world[skeleton[bone].parent];
        if (const std::optional<Affine>& place = wanted[bone])
            skeleton.bones[bone].rest = decompose(above.inverse() * *place);
        world.push_back(above * to_affine(skeleton[bone].rest));
    }
}

}  // namespace fitgate::repair
