#include "qa/takes/clips/profile.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "qa/motion/humanoid/rig_family.h"
#include "qa/takes/clips/seam.h"

namespace fitgate {
namespace {

std::string region_of(const Skeleton& skeleton, BoneIndex bone) {
    if (find_bone(skeleton, "spine_01") == no_bone) return "body";
    if (is_finger_bone(skeleton[bone].name)) return "fingers";
    constexpr std::array<std::array<const char*, 2>, 5> tops{{{"neck_01", "head"},
                                                              {"clavicle_l", "arm_l"},
                                                              {"clavicle_r", "arm_r"},
                                                              {"thigh_l", "leg_l"},
                                                              {"thigh_r", "leg_r"}}};
    for (const auto& [top, region] : tops) {
        if (descends_from(skeleton, bone, find_bone(skeleton, top))) return region;
    }
    return "torso";
}

/// The first delay at which the clip is much more like itself than at the delays before; 0 if there is none.
int period_in_frames(const BakedClip& clip) {
    constexpr float longest_period_s = 10;
    constexpr int most_compared_frames = 64;
    const int longest = std::min(clip.frames() - 1, static_cast<int>(longest_period_s / clip.step_s));
    std::vector<double> unlikeness(longest + 1, 0);
    for (int delay = 1; delay <= longest; ++delay) {
        const int stride = 1 + (clip.frames() - delay) / most_compared_frames;
        int count = 0;
        for (int frame = 0; frame + delay < clip.frames(); frame += stride, ++count) {
            for (std::size_t bone = 0; bone < clip.poses[frame].size(); ++bone) {
                unlikeness[delay] +=
                    (clip.poses[frame][bone].rotation * clip.poses[frame + delay][bone].rotation.conjugate())
                        .vec()
                        .squaredNorm();
            }
        }
        unlikeness[delay] /= count;
    }
    double peak = 1e-8;
    for (int delay = 2; delay <= longest; ++delay) {
        peak = std::max(peak, unlikeness[delay - 1]);
        const bool is_dip = delay == longest || unlikeness[delay] < unlikeness[delay + 1];
        if (is_dip && peak > 1e-8 && unlikeness[delay] < 0.2 * peak) return delay;
    }
    return 0;
}

}  // namespace

ClipProfile profile_clip(const Skeleton& skeleton, const BakedClip& clip) {
    ClipProfile profile{clip.frames(), clip.length_s(), 1 / clip.step_s};
    if (const int period = period_in_frames(clip); period > 0) {
        profile.cycles_per_min = 60 / (clip.step_s * static_cast<float>(period));
    }
    std::map<std::string, std::pair<double, int>> squares;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton[bone].is_joint) continue;
        auto& [sum, count] = squares[region_of(skeleton, bone)];
        for (int frame = 1; frame < clip.frames(); ++frame, ++count) {
            sum += turn_between(clip.poses[frame - 1][bone].rotation, clip.poses[frame][bone].rotation).squaredNorm();
        }
    }
    for (const auto& [region, total] : squares) {
        const auto step = static_cast<float>(std::sqrt(total.first / std::max(total.second, 1)));
        profile.energy.push_back({region, degrees(step) / clip.step_s});
    }
    const BoneIndex hips = carrying_bone(skeleton);
    const JointPaths paths = joint_paths(skeleton, clip);
    const auto over_ground = [&](int from, int to) {
        return (paths[to][hips] - paths[from][hips]).cwiseProduct(Vec3(1, 0, 1)).norm();
    };
    Box box(paths[0][hips]);
    for (int frame = 1; frame < clip.frames(); ++frame) {
        profile.path_m += over_ground(frame - 1, frame);
        box.extend(paths[frame][hips]);
    }
    profile.travel_m = over_ground(0, clip.frames() - 1);
    profile.rise_m = box.sizes().y();
    return profile;
}

}  // namespace fitgate
