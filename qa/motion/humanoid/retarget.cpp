#include "qa/motion/humanoid/retarget.h"

#include "qa/model/names.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/humanoid/bind_alignment.h"

namespace fitgate {
namespace {

/// The mapped bone whose turn this one takes: itself, or for a finger that the take lacks, the same joint of a
/// neighbour, so that a mitten closes the whole hand. `no_bone` rides its parent.
BoneIndex leading_bone(const SourceMotion& source, const Skeleton& target, BoneIndex bone) {
    if (source.is_mapped[bone]) return bone;
    const std::string& name = target[bone].name;
    const std::size_t joint_start = name.find('_');
    if (!is_finger_bone(name) || name.starts_with("thumb") || joint_start == std::string::npos) return no_bone;
    for (const char* finger : {"ring", "middle", "index"}) {
        const BoneIndex neighbour = find_bone(target, finger + name.substr(joint_start));
        if (neighbour != no_bone && source.is_mapped[neighbour]) return neighbour;
    }
    return no_bone;
}

struct BoneRecipe {
    BoneIndex leader = no_bone;
    Quat after_leader = Quat::Identity();  ///< The bone's world rotation is its leader's times this.
    BoneIndex far_end = no_bone;           ///< For a limb.
    Vec3 to_far_end = Vec3::Zero();        ///< In the bone's own axes.
};

std::vector<BoneRecipe> plan_bones(const SourceMotion& source, const Skeleton& target) {
    const std::vector<Placement> rest = rest_placements(target);
    const std::vector<Quat> aligned = align_to_bind(source, target);
    std::vector<BoneRecipe> recipes(target.bones.size());
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        const BoneIndex leader = leading_bone(source, target, bone);
        if (leader == no_bone) continue;
        recipes[bone] = {leader, source.bind[leader].rotation.conjugate() * aligned[leader] * rest[bone].rotation};
    }
    for (const auto& [near, far] : limb_segments()) {
        const BoneIndex bone = find_bone(target, near);
        BoneRecipe& recipe = recipes[bone];
        recipe.far_end = find_bone(target, far);
        recipe.to_far_end = rest[bone].rotation.conjugate() * (rest[recipe.far_end].position_m - rest[bone].position_m);
    }
    return recipes;
}

/// Whether the take is already on the target's rig, give or take a body's build, so that its curves can stay as
/// they are.
bool is_on_target_rig(const Skeleton& source, const BoneMapping& mapping, const Skeleton& target) {
    constexpr float other_build_deg = 20;
    constexpr float other_build_m = 0.15F;
    const std::vector<Placement> source_rest = rest_placements(source);
    const std::vector<Placement> target_rest = rest_placements(target);
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        const BoneIndex from = mapping.sources[bone];
        if (!target[bone].is_joint) continue;
        if (from == no_bone || bare_bone_name(source[from].name) != target[bone].name) return false;
        const BoneIndex parent = nearest_joint(target, target[bone].parent);
        if (parent != no_bone && source[from].parent != mapping.sources[parent]) return false;
        if (degrees(source_rest[from].rotation.angularDistance(target_rest[bone].rotation)) > other_build_deg ||
            (source_rest[from].position_m - target_rest[bone].position_m).norm() > other_build_m) {
            return false;
        }
    }
    return true;
}

}  // namespace

BakedClip retarget(const SourceMotion& source, const Skeleton& target) {
    const std::vector<BoneRecipe> recipes = plan_bones(source, target);
    const std::vector<Placement> rest = rest_placements(target);
    const BoneIndex root = find_bone(target, "root");
    const BoneIndex pelvis = find_bone(target, "pelvis");
    // Rigs disagree on where the pelvis is, but not on where the legs start.
    const Vec3 pelvis_to_hips =
        rest[pelvis].rotation.conjugate() * (midpoint_of_pair(target, rest, "thigh") - rest[pelvis].position_m);

    BakedClip result{source.name, source.step_s, {}};
    std::vector<Quat> turned(target.bones.size());
    for (const std::vector<Placement>& frame : source.frames) {
        Pose pose = rest_pose(target);
        for (BoneIndex bone = 0; bone < target.size(); ++bone) {
            const BoneRecipe& recipe = recipes[bone];
            const Quat parent = target[bone].parent == no_bone ? Quat::Identity() : turned[target[bone].parent];
            if (recipe.leader != no_bone) {
                Quat world = frame[recipe.leader].rotation * recipe.after_leader;
                // Twist bones, stretch and IK feet move a limb's far end without turning its first bone.
                if (recipe.far_end != no_bone) {
                    const Vec3 wanted = frame[recipe.far_end].position_m - frame[bone].position_m;
                    world = swing_between(world * recipe.to_far_end, wanted) * world;
                }
                pose[bone].rotation = (parent.conjugate() * world).normalized();
            }
            turned[bone] = parent * pose[bone].rotation;
        }
        const auto move_to = [&](BoneIndex bone, const Vec3& position_m) {
            const BoneIndex parent = target[bone].parent;
            pose[bone].translation =
                parent == no_bone ? position_m : Vec3(world_transforms(target, pose)[parent].inverse() * position_m);
        };
        if (root != no_bone && source.is_mapped[root]) {
            move_to(root, rest[root].position_m + frame[root].position_m - source.bind[root].position_m);
        }
        move_to(pelvis, midpoint_of_pair(target, frame, "thigh") - turned[pelvis] * pelvis_to_hips);
        result.poses.push_back(std::move(pose));
    }
    return result;
}

RetargetedTake retarget_take(const Character& source, const Clip& clip, const BoneMapping& mapping,
                             const Skeleton& target, CalibrationFrame calibration) {
    RetargetedTake take{stand_in_target_world(source, clip, mapping, target)};
    take.dropped_first_frame =
        calibration == CalibrationFrame::drop && starts_with_calibration_pose(take.source, target);
    if (take.dropped_first_frame) {
        take.source = stand_in_target_world(source, clip, mapping, target, 1);
    } else if (is_on_target_rig(source.skeleton, mapping, target)) {
        take.result = bake_clip(target, bind_clip(clip, source.skeleton, target, Proportions::from_clip));
        // Motion on a node above the rig has no bone to land on, and would be lost.
        const BoneIndex pelvis = find_bone(target, "pelvis");
        const JointPaths paths = joint_paths(target, take.result);
        take.passed_through = paths.size() == take.source.frames.size();
        for (std::size_t frame = 0; take.passed_through && frame < paths.size(); ++frame) {
            const Vec3 moved = paths[frame][pelvis] - paths[0][pelvis];
            const Vec3 wanted = take.source.frames[frame][pelvis].position_m - take.source.frames[0][pelvis].position_m;
            take.passed_through = (moved - wanted / take.source.scale).norm() < 1e-3F;
        }
    }
    if (!take.passed_through) take.result = retarget(take.source, target);
    return take;
}

}  // namespace fitgate
