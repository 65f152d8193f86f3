#include "qa/motion/humanoid/source_motion.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/motion/humanoid/bind_pose.h"

namespace fitgate {
namespace {

std::vector<Placement> place_mapped(std::span<const Affine> world, const BoneMapping& mapping, const Quat& upright) {
    std::vector<Placement> placements(mapping.sources.size());
    for (std::size_t bone = 0; bone < placements.size(); ++bone) {
        if (mapping.sources[bone] == no_bone) continue;
        const Transform transform = decompose(world[mapping.sources[bone]]);
        placements[bone] = {upright * transform.translation, upright * transform.rotation};
    }
    return placements;
}

float mean_leg_length(const Skeleton& target, std::span<const Placement> placements) {
    float length = 0;
    for (const auto& [near, far] : limb_segments().last(4)) {
        length +=
            (placements[find_bone(target, far)].position_m - placements[find_bone(target, near)].position_m).norm();
    }
    return length / 2;
}

bool is_even(std::span<const Placement> pose, const Skeleton& target) {
    constexpr float even_deg = 8;
    const auto direction = [&](const std::array<std::string, 2>& segment) -> Vec3 {
        return pose[find_bone(target, segment[1])].position_m - pose[find_bone(target, segment[0])].position_m;
    };
    return std::ranges::all_of(std::array{0, 1, 4, 5}, [&](std::size_t left) {
        return angle_between_deg(direction(limb_segments()[left]),
                                 direction(limb_segments()[left + 2]).cwiseProduct(Vec3(-1, 1, 1))) < even_deg;
    });
}

/// A foot is taken to be flat in the bind pose. Where there is none, it is flat when its heel and ball are lowest.
void take_feet_from_the_motion(SourceMotion& motion, const Skeleton& target) {
    for (const std::string side : side_suffixes) {
        const BoneIndex foot = find_bone(target, "foot" + side);
        const BoneIndex ball = find_bone(target, "ball" + side);
        const std::vector<Placement>& flattest =
            *std::ranges::min_element(motion.frames, {}, [&](const std::vector<Placement>& frame) {
                return frame[foot].position_m.y() +
                       (ball != no_bone && motion.is_mapped[ball] ? frame[ball].position_m.y() : 0);
            });
        const Vec3 shift_m = motion.bind[foot].position_m - flattest[foot].position_m;
        for (BoneIndex bone = foot; bone < target.size(); ++bone) {
            if (descends_from(target, bone, foot))
                motion.bind[bone] = {flattest[bone].position_m + shift_m, flattest[bone].rotation};
        }
    }
}

/// The height of an ankle whose foot is on the floor. A bind pose that stands on the floor says it; one that hangs
/// from the origin, as in most BVH files, leaves only the motion to go by.
float standing_ankle_height(const SourceMotion& motion, const Skeleton& target, float leg_length) {
    const float in_bind = midpoint_of_pair(target, motion.bind, "foot").y();
    if (motion.has_bind_pose && in_bind > -0.02F * leg_length && in_bind < 0.5F * leg_length) return in_bind;
    const BoneIndex left = find_bone(target, "foot_l");
    const BoneIndex right = find_bone(target, "foot_r");
    std::vector<float> heights;
    heights.reserve(motion.frames.size());
    for (const std::vector<Placement>& frame : motion.frames) {
        heights.push_back(std::min(frame[left].position_m.y(), frame[right].position_m.y()));
    }
    std::sort(heights.begin(), heights.end());
    return heights[heights.size() / 10];
}

}  // namespace

SourceMotion stand_in_target_world(const Character& source, const Clip& clip, const BoneMapping& mapping,
                                   const Skeleton& target, int skipped_frames) {
    const std::vector<Affine> bind = bind_pose(source);
    const Quat upright = upright_turn(bind, mapping);
    const BakedClip baked = bake_clip(source.skeleton, clip);
    SourceMotion motion{.name = clip.name, .step_s = baked.step_s, .bind = place_mapped(bind, mapping, upright)};
    for (const BoneIndex bone : mapping.sources) motion.is_mapped.push_back(bone != no_bone);
    for (const Pose& pose : std::span(baked.poses).subspan(skipped_frames)) {
        motion.frames.push_back(place_mapped(world_transforms(source.skeleton, pose), mapping, upright));
    }

    motion.has_bind_pose = is_even(motion.bind, target);
    if (!motion.has_bind_pose) take_feet_from_the_motion(motion, target);
    const std::vector<Placement> rest = rest_placements(target);
    const float leg_length = mean_leg_length(target, motion.bind);
    const auto from_hips = [&](int which) -> Vec3 {
        return bind[mapping.char_frame[which]].translation() - bind[mapping.char_frame[0]].translation();
    };
    if (!(leg_length > 0) || !(from_hips(1).cross(from_hips(2)).norm() > 0)) {
        throw InputError(
            fmt::format("{}: in the bind pose the legs have no length, or the bones of \"char_frame\" lie "
                        "on one line.\nCheck the rig's map, and that the export keeps bone positions.",
                        source.name));
    }
    motion.scale = mean_leg_length(target, rest) / leg_length;

    const Vec3 bind_hips = midpoint_of_pair(target, motion.bind, "thigh");
    const Vec3 first_hips = midpoint_of_pair(target, motion.frames[0], "thigh");
    // Motion capture starts wherever the performer stood.
    const bool starts_away = (first_hips - bind_hips).cwiseProduct(Vec3(1, 0, 1)).norm() > leg_length;
    Vec3 from = starts_away ? first_hips : bind_hips;
    from.y() = standing_ankle_height(motion, target, leg_length);
    Vec3 to = midpoint_of_pair(target, rest, "thigh");
    to.y() = midpoint_of_pair(target, rest, "foot").y();
    for (std::vector<Placement>& frame : motion.frames) {
        for (Placement& placement : frame) placement.position_m = to + motion.scale * (placement.position_m - from);
    }
    from = {bind_hips.x(), from.y(), bind_hips.z()};
    for (Placement& placement : motion.bind) placement.position_m = to + motion.scale * (placement.position_m - from);

    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        if (!motion.is_mapped[bone]) continue;
        for (BoneIndex above = mapped_parent(motion, target, bone); above != no_bone;
             above = mapped_parent(motion, target, above)) {
            if (!descends_from(source.skeleton, mapping.sources[above], mapping.sources[bone])) continue;
            motion.inverted_pairs.push_back({above, bone});
        }
    }
    return motion;
}

bool starts_with_calibration_pose(const SourceMotion& source, const Skeleton& target) {
    constexpr float like_bind_deg = 15;
    constexpr float least_jump_deg = 30;
    constexpr float times_next_step = 5;
    const auto arms_apart_deg = [&](std::span<const Placement> first, std::span<const Placement> second) {
        float largest_deg = 0;
        for (const auto& [near, far] : limb_segments().first(4)) {
            const BoneIndex from = find_bone(target, near);
            const BoneIndex to = find_bone(target, far);
            largest_deg = std::max(largest_deg, angle_between_deg(first[to].position_m - first[from].position_m,
                                                                  second[to].position_m - second[from].position_m));
        }
        return largest_deg;
    };
    const auto& frames = source.frames;
    return frames.size() > 2 && arms_apart_deg(source.bind, frames[0]) < like_bind_deg &&
           arms_apart_deg(frames[0], frames[1]) >
               std::max(least_jump_deg, times_next_step * arms_apart_deg(frames[1], frames[2]));
}

float arm_drop_deg(const Character& source, const BoneMapping& mapping, const Skeleton& target) {
    const std::vector<Affine> world = bind_pose(source);
    const std::vector<Placement> bind = place_mapped(world, mapping, upright_turn(world, mapping));
    float drop_deg = 0;
    for (const std::string side : side_suffixes) {
        const Vec3 arm = bind[find_bone(target, "lowerarm" + side)].position_m -
                         bind[find_bone(target, "upperarm" + side)].position_m;
        drop_deg += (angle_between_deg(arm, Vec3::UnitY()) - 90) / 2;
    }
    return drop_deg;
}

BoneIndex mapped_parent(const SourceMotion& source, const Skeleton& target, BoneIndex bone) {
    do {
        bone = target[bone].parent;
    } while (bone != no_bone && !source.is_mapped[bone]);
    return bone;
}

std::vector<Placement> rest_placements(const Skeleton& skeleton) {
    std::vector<Placement> placements;
    for (const Affine& world : rest_world_transforms(skeleton)) {
        placements.push_back({world.translation(), decompose(world).rotation});
    }
    return placements;
}

Vec3 midpoint_of_pair(const Skeleton& target, std::span<const Placement> placements, const std::string& name) {
    return (placements[find_bone(target, name + "_l")].position_m +
            placements[find_bone(target, name + "_r")].position_m) /
           2;
}

}  // namespace fitgate
