#include "qa/takes/clips/motion_measures.h"

#include <algorithm>

#include "qa/motion/humanoid/footing.h"

namespace fitgate {
namespace {

float line_error_deg(const SourceMotion& source, const JointPaths& paths, int frame, BoneIndex from, BoneIndex to) {
    const Vec3 wanted = source.frames[frame][to].position_m - source.frames[frame][from].position_m;
    return angle_between_deg(paths[frame][to] - paths[frame][from], wanted);
}

/// The size that all but a few of the steps stay under. A pop takes two, and there may be several.
float brisk_step(std::span<const Vec3> steps) {
    std::vector<float> sizes;
    sizes.reserve(steps.size());
    for (const Vec3& step : steps) sizes.push_back(step.norm());
    std::sort(sizes.begin(), sizes.end());
    return sizes[(sizes.size() - 3) * 9 / 10];
}

/// How far a frame is off the path through its neighbours, or 0 if the motion around it explains that.
float pop_at(std::span<const Vec3> steps, int frame) {
    constexpr float times_neighbours = 4;
    const int last = static_cast<int>(steps.size());
    const auto size_of = [&](int step) { return step < 0 || step >= last ? 0.0F : steps[step].norm(); };
    const float around = std::max(size_of(frame - 2), size_of(frame + 1));
    if (frame == 0 || frame == last) {
        // An end frame has one step to go by, and a blow may well start or land there.
        const float step = size_of(frame == 0 ? 0 : last - 1);
        const float further = std::max({around, size_of(frame - 3), size_of(frame + 2)});
        return step > 3 * times_neighbours * further ? step : 0;
    }
    const float off_path = (steps[frame - 1] - steps[frame]).norm() / 2;
    const float net = (steps[frame - 1] + steps[frame]).norm() / 2;
    return off_path > times_neighbours * std::max(around, net) ? off_path : 0;
}

}  // namespace

WorstMoment worst_limb_deg(const SourceMotion& source, const Skeleton& target, const JointPaths& paths) {
    WorstMoment worst;
    for (const auto& [near, far] : limb_segments()) {
        const BoneIndex from = find_bone(target, near);
        const BoneIndex to = find_bone(target, far);
        for (int frame = 0; frame < std::ssize(paths); ++frame)
            worst.raise(line_error_deg(source, paths, frame, from, to), from, frame);
    }
    return worst;
}

WorstMoment worst_facing_deg(const SourceMotion& source, const Skeleton& target, const JointPaths& paths) {
    const std::array hips{find_bone(target, "thigh_r"), find_bone(target, "thigh_l")};
    const std::array shoulders{find_bone(target, "upperarm_r"), find_bone(target, "upperarm_l")};
    const BoneIndex pelvis = find_bone(target, "pelvis");
    WorstMoment worst;
    for (int frame = 0; frame < std::ssize(paths); ++frame) {
        worst.raise(std::min(line_error_deg(source, paths, frame, hips[0], hips[1]),
                             line_error_deg(source, paths, frame, shoulders[0], shoulders[1])),
                    pelvis, frame);
    }
    return worst;
}

WorstMoment least_tilt_deg(const Skeleton& target, const JointPaths& paths) {
    const BoneIndex pelvis = find_bone(target, "pelvis");
    const BoneIndex head = find_bone(target, "Head");
    WorstMoment least{180, pelvis, 0};
    for (int frame = 0; frame < std::ssize(paths); ++frame) {
        const float tilt_deg = angle_between_deg(paths[frame][head] - paths[frame][pelvis], Vec3::UnitY());
        if (tilt_deg < least.value) least = {tilt_deg, pelvis, frame};
    }
    return least;
}

WorstMoment worst_foot_slide_mm(const SourceMotion& source, const Skeleton& target, const JointPaths& paths) {
    const float standing_m = midpoint_of_pair(target, rest_placements(target), "foot").y();
    WorstMoment worst;
    for (const std::string side : side_suffixes) {
        const BoneIndex foot = find_bone(target, "foot" + side);
        bool is_planted = false;
        Vec3 offset_at_landing = Vec3::Zero();
        for (int frame = 0; frame < std::ssize(paths); ++frame) {
            const Vec3& wanted = source.frames[frame][foot].position_m;
            if (wanted.y() > standing_m + foot_contact_m) {
                is_planted = false;
                continue;
            }
            const Vec3 offset = (paths[frame][foot] - wanted).cwiseProduct(Vec3(1, 0, 1));
            if (!is_planted) offset_at_landing = offset;
            is_planted = true;
            worst.raise(mm_per_m * (offset - offset_at_landing).norm(), foot, frame);
        }
    }
    return worst;
}

WorstMoment deepest_below_floor_mm(const Skeleton& target, const JointPaths& paths) {
    const BoneIndex pelvis = find_bone(target, "pelvis");
    WorstMoment worst;
    for (BoneIndex bone = pelvis; bone < target.size(); ++bone) {
        // A leaf is a marker past the end of a toe or finger.
        if (!descends_from(target, bone, pelvis) || target[bone].name.find("_leaf") != std::string::npos) continue;
        for (int frame = 0; frame < std::ssize(paths); ++frame)
            worst.raise(-mm_per_m * paths[frame][bone].y(), bone, frame);
    }
    return worst;
}

WorstMoment worst_pop_deg(const Skeleton& target, const BakedClip& clip, bool extremities) {
    WorstMoment worst;
    std::vector<Vec3> steps(clip.frames() - 1);
    for (BoneIndex bone = 0; bone < target.size() && clip.frames() > 3; ++bone) {
        const std::string& name = target[bone].name;
        if (extremities != (is_finger_bone(name) || name.starts_with("hand_") || name.starts_with("ball_"))) continue;
        for (int frame = 1; frame < clip.frames(); ++frame) {
            steps[frame - 1] = turn_between(clip.poses[frame - 1][bone].rotation, clip.poses[frame][bone].rotation);
        }
        const float brisk = brisk_step(steps);
        for (int frame = 0; frame < clip.frames(); ++frame) {
            const float pop = pop_at(steps, frame);
            if (pop > 2 * brisk) worst.raise(degrees(pop), bone, frame);
        }
    }
    return worst;
}

std::vector<BoneIndex> bones_on_wrong_side(const SourceMotion& source, const Skeleton& target) {
    float toes_ahead_m = 0;
    for (const std::string side : side_suffixes) {
        const BoneIndex ball = find_bone(target, "ball" + side);
        if (ball == no_bone || !source.is_mapped[ball]) continue;
        toes_ahead_m += (source.bind[ball].position_m - source.bind[find_bone(target, "foot" + side)].position_m).z();
    }
    constexpr float clearly_m = 0.01F;
    const float left_sign = toes_ahead_m < -clearly_m ? -1 : 1;
    std::vector<BoneIndex> wrong;
    for (BoneIndex left = 0; left < target.size(); ++left) {
        const std::string& name = target[left].name;
        if (!name.ends_with("_l") || !source.is_mapped[left]) continue;
        const BoneIndex right = find_bone(target, name.substr(0, name.size() - 1) + "r");
        if (right == no_bone || !source.is_mapped[right]) continue;
        if (left_sign * (source.bind[left].position_m - source.bind[right].position_m).x() > -clearly_m) continue;
        const auto carries_it = [&](BoneIndex above) { return descends_from(target, left, above); };
        if (std::none_of(wrong.begin(), wrong.end(), carries_it)) wrong.push_back(left);
    }
    return wrong;
}

}  // namespace fitgate
