#include "qa/motion/humanoid/baked_clip.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/motion/sampling.h"

namespace fitgate {
namespace {

/// How many even steps span the keys. Exporters drop keys that add nothing, so a gap may be several steps long.
double count_even_steps(std::span<const float> keys_s) {
    constexpr double fallback_fps = 60;
    constexpr double slowest_fps = 10;
    constexpr double fastest_fps = 250;
    constexpr double off_grid_steps = 0.1;
    const double length_s = keys_s.back() - keys_s.front();
    std::vector<double> gaps_s;
    for (std::size_t i = 1; i < keys_s.size(); ++i) gaps_s.push_back(keys_s[i] - keys_s[i - 1]);
    const double shortest_s = *std::min_element(gaps_s.begin(), gaps_s.end());
    double steps = 0;
    for (const double gap_s : gaps_s) {
        const double whole = std::round(gap_s / shortest_s);
        if (std::abs(gap_s / shortest_s - whole) > off_grid_steps || shortest_s * fastest_fps < 1) {
            return std::max(1.0, std::round(length_s * fallback_fps));
        }
        steps += whole;
    }
    return shortest_s * slowest_fps > 1.01 ? steps * std::round(shortest_s * fallback_fps) : steps;
}

Channel<Vec3> keys_unless_at_rest(const BakedClip& baked, const std::vector<float>& times_s, BoneIndex bone,
                                  const Transform& rest, Vec3 Transform::*property) {
    Channel<Vec3> channel{Interpolation::linear, times_s, {}};
    bool moves = false;
    for (const Pose& pose : baked.poses) {
        channel.values.push_back(pose[bone].*property);
        moves = moves || (channel.values.back() - rest.*property).norm() > 1e-6F;
    }
    return moves ? channel : Channel<Vec3>{};
}

}  // namespace

BakedClip bake_clip(const Skeleton& skeleton, const Clip& clip) {
    const std::vector<float> keys_s = key_times(clip);
    BakedClip baked{.name = clip.name};
    if (keys_s.size() < 2) {
        baked.poses.push_back(sample_pose(skeleton, clip, 0));
        return baked;
    }
    const double steps =
        clip.frames_per_s > 0
            ? std::max(1.0, std::round((static_cast<double>(keys_s.back()) - keys_s.front()) * clip.frames_per_s))
            : count_even_steps(keys_s);
    if (steps >= most_frames_per_take || steps * skeleton.size() >= most_bone_frames_per_take) {
        throw InputError(
            fmt::format("clip \"{}\" has {:.0f} frames of {} nodes; the limits are {} frames, and {} for "
                        "frames times nodes.\nCheck its time unit, or export a shorter range.",
                        clip.name, steps + 1, skeleton.size(), most_frames_per_take, most_bone_frames_per_take));
    }
    const double step_s = (static_cast<double>(keys_s.back()) - keys_s.front()) / steps;
    const bool every_frame_is_keyed = steps + 1 == static_cast<double>(keys_s.size());
    baked.step_s = static_cast<float>(step_s);
    for (int frame = 0; frame <= steps; ++frame) {
        auto time_s = static_cast<float>(keys_s.front() + frame * step_s);
        if (every_frame_is_keyed && std::abs(keys_s[frame] - time_s) < 0.1 * step_s) time_s = keys_s[frame];
        baked.poses.push_back(sample_pose(skeleton, clip, time_s));
    }
    return baked;
}

Clip to_keyed_clip(const Skeleton& skeleton, const BakedClip& baked) {
    std::vector<float> times_s(baked.poses.size());
    for (int frame = 0; frame < baked.frames(); ++frame) times_s[frame] = baked.step_s * static_cast<float>(frame);
    Clip clip{.name = baked.name};
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Transform& rest = skeleton[bone].rest;
        Track track{bone,
                    keys_unless_at_rest(baked, times_s, bone, rest, &Transform::translation),
                    {Interpolation::linear, times_s, {}},
                    keys_unless_at_rest(baked, times_s, bone, rest, &Transform::scale)};
        bool turns = false;
        Quat previous = rest.rotation;
        for (const Pose& pose : baked.poses) {
            // Some players blend components as they stand, so neighbouring keys keep one sign.
            const Quat& rotation = pose[bone].rotation;
            previous = previous.dot(rotation) < 0 ? Quat(-rotation.coeffs()) : rotation;
            track.rotation.values.push_back(previous);
            turns = turns || !previous.isApprox(rest.rotation);
        }
        if (!turns && !skeleton[bone].is_joint) track.rotation = {};
        if (track.rotation.empty() && track.translation.empty() && track.scale.empty()) continue;
        clip.tracks.push_back(std::move(track));
    }
    return clip;
}

Pose pose_at(const BakedClip& clip, float frame) {
    const int before = std::clamp(static_cast<int>(frame), 0, clip.frames() - 1);
    Pose pose = clip.poses[before];
    if (before == clip.frames() - 1) return pose;
    const float share = frame - static_cast<float>(before);
    for (std::size_t bone = 0; bone < pose.size(); ++bone) {
        const Transform& next = clip.poses[before + 1][bone];
        pose[bone].translation += share * (next.translation - pose[bone].translation);
        pose[bone].rotation = pose[bone].rotation.slerp(share, next.rotation).normalized();
        pose[bone].scale += share * (next.scale - pose[bone].scale);
    }
    return pose;
}

JointPaths joint_paths(const Skeleton& skeleton, const BakedClip& clip) {
    JointPaths paths;
    for (const Pose& pose : clip.poses) {
        std::vector<Vec3>& points = paths.emplace_back();
        for (const Affine& world : world_transforms(skeleton, pose)) points.emplace_back(world.translation());
    }
    return paths;
}

Vec3 turn_between(const Quat& from, const Quat& to) {
    const Eigen::AngleAxisf turn(to * from.conjugate());
    return turn.angle() * turn.axis();
}

Quat rotation_of_turn(const Vec3& turn) {
    const float angle = turn.norm();
    return angle == 0 ? Quat::Identity() : Quat(Eigen::AngleAxisf(angle, turn / angle));
}

float angle_between_deg(const Vec3& first, const Vec3& second) {
    return degrees(std::atan2(first.cross(second).norm(), first.dot(second)));
}

bool descends_from(const Skeleton& skeleton, BoneIndex bone, BoneIndex ancestor) {
    while (bone != no_bone && bone != ancestor) bone = skeleton[bone].parent;
    return bone != no_bone;
}

}  // namespace fitgate
