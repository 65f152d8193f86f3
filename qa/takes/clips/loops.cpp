#include "qa/takes/clips/loops.h"

#include <algorithm>
#include <cmath>

#include "qa/takes/clips/seam.h"

namespace fitgate {
namespace {

Vec3 change_between(const Quat& from, const Quat& to) {
    return turn_between(from, to);
}
Vec3 change_between(const Vec3& from, const Vec3& to) {
    return to - from;
}
void apply_change(Quat& value, const Vec3& change) {
    value = (rotation_of_turn(change) * value).normalized();
}
void apply_change(Vec3& value, const Vec3& change) {
    value += change;
}

/// How much of a change is left so many frames from the seam.
float left_of(int frame, int blend_frames) {
    return 1 - static_cast<float>(frame) / static_cast<float>(blend_frames);
}

/// Each side of the seam gives way by half.
template <class Value>
void close_pose_gap(BakedClip& clip, BoneIndex bone, Value Transform::*property, int blend_frames) {
    const int last = clip.frames() - 1;
    const auto at = [&](int frame) -> Value& { return clip.poses[frame][bone].*property; };
    const Vec3 gap = change_between(at(last), at(0));
    for (int frame = 0; frame < blend_frames; ++frame) {
        const float left = left_of(frame, blend_frames);
        const float share = left * left * (3 - 2 * left) / 2;
        apply_change(at(frame), -share * gap);
        apply_change(at(last - frame), share * gap);
    }
    at(last) = at(0);
}

template <class Value>
void close_velocity_gap(BakedClip& clip, BoneIndex bone, Value Transform::*property, int blend_frames, float share) {
    const int last = clip.frames() - 1;
    const auto at = [&](int frame) -> Value& { return clip.poses[frame][bone].*property; };
    const Vec3 jolt = share * (change_between(at(0), at(1)) - change_between(at(last - 1), at(last)));
    for (int frame = 1; frame < blend_frames; ++frame) {
        const float fade = left_of(frame, blend_frames) / left_of(1, blend_frames);
        const Vec3 change = -0.5F * static_cast<float>(frame) * fade * fade * jolt;
        apply_change(at(frame), change);
        apply_change(at(last - frame), change);
    }
}

/// A footfall on the seam is no fault, so a jolt is only cut down to what the bone does elsewhere.
void soften_jolts(const Skeleton& skeleton, BakedClip& clip, int blend_frames) {
    constexpr float times_sharpest = 1.8F;
    for (const SeamCrossing& crossing : measure_seam(skeleton, clip).crossings) {
        const float share = 1 - times_sharpest * crossing.sharpest_change / crossing.velocity_gap;
        if (!(share > 0)) continue;
        if (crossing.kind == SeamCrossing::Kind::rotation) {
            close_velocity_gap(clip, crossing.bone, &Transform::rotation, blend_frames, share);
        } else if (crossing.kind == SeamCrossing::Kind::scale) {
            close_velocity_gap(clip, crossing.bone, &Transform::scale, blend_frames, share);
        } else {
            // The hips are measured in the world, so what carries them counts too.
            const bool is_hips = crossing.bone == carrying_bone(skeleton);
            for (BoneIndex bone = crossing.bone; bone != no_bone; bone = is_hips ? skeleton[bone].parent : no_bone)
                close_velocity_gap(clip, bone, &Transform::translation, blend_frames, is_hips ? 1 : share);
        }
    }
}

/// Gives a bone that snaps away at the seam the way from its last sound frame to its first. Returns how many did.
int bridge_snaps(const Skeleton& skeleton, BakedClip& clip) {
    constexpr float least_snap_deg = 10;
    int bridged = 0;
    for (const SeamCrossing& crossing : measure_seam(skeleton, clip).crossings) {
        if (crossing.kind != SeamCrossing::Kind::rotation ||
            crossing.flash <= least_snap_deg + 3 * crossing.largest_inner_step)
            continue;
        const int last = clip.frames() - 1;
        const int from = last - crossing.snapped_last_frames;
        const int to = crossing.snapped_first_frames;
        const Quat start = clip.poses[from][crossing.bone].rotation;
        const Quat end = clip.poses[to][crossing.bone].rotation;
        const auto between = [&](int steps) {
            return start.slerp(static_cast<float>(steps) / static_cast<float>(last - from + to), end);
        };
        for (int frame = from + 1; frame <= last; ++frame)
            clip.poses[frame][crossing.bone].rotation = between(frame - from);
        for (int frame = 0; frame < to; ++frame)
            clip.poses[frame][crossing.bone].rotation = between(last - from + frame);
        ++bridged;
    }
    return bridged;
}

/// One step past the end, at the mean of the paces on the two sides of the seam.
template <class Value>
void continue_property(const BakedClip& clip, BoneIndex bone, Value Transform::*property, Pose& next) {
    const auto at = [&](int frame) -> const Value& { return clip.poses[frame][bone].*property; };
    const int last = clip.frames() - 1;
    apply_change(next[bone].*property, (change_between(at(0), at(1)) + change_between(at(last - 1), at(last))) / 2);
}

}  // namespace

std::vector<float> ping_pong_frames(const BakedClip& clip, float ease_s) {
    const int steps = clip.frames() - 1;
    const int ease = std::min(static_cast<int>(std::lround(ease_s / clip.step_s)), steps);
    // Each ramp takes `ease` frames to play half as many.
    const auto played_in = [&](int frames) {
        return static_cast<float>(frames * frames) / static_cast<float>(2 * ease);
    };
    std::vector<float> frames;
    for (int frame = 0; frame <= steps + ease; ++frame) {
        const int left = steps + ease - frame;
        const float played = frame < ease  ? played_in(frame)
                             : left < ease ? static_cast<float>(steps) - played_in(left)
                                           : static_cast<float>(frame) - static_cast<float>(ease) / 2;
        frames.push_back(played);
    }
    const std::vector<float> back(frames.rbegin() + 1, frames.rend());
    frames.insert(frames.end(), back.begin(), back.end());
    return frames;
}

BakedClip ping_pong(const BakedClip& clip, float ease_s) {
    BakedClip result{clip.name, clip.step_s, {}};
    for (const float frame : ping_pong_frames(clip, ease_s)) result.poses.push_back(pose_at(clip, frame));
    return result;
}

BakedClip in_place(const Skeleton& skeleton, BakedClip clip) {
    if (clip.frames() < 2) return clip;
    // From the top down, so that travel on a root bone is taken from that bone.
    std::vector<BoneIndex> chain;
    for (BoneIndex bone = carrying_bone(skeleton); bone != no_bone; bone = skeleton[bone].parent) chain.push_back(bone);
    for (auto bone = chain.rbegin(); bone != chain.rend(); ++bone) {
        Vec3 travel_m = world_transforms(skeleton, clip.poses.back())[*bone].translation() -
                        world_transforms(skeleton, clip.poses.front())[*bone].translation();
        travel_m.y() = 0;
        if (travel_m.isZero(1e-7F)) continue;
        const BoneIndex parent = skeleton[*bone].parent;
        for (int frame = 0; frame < clip.frames(); ++frame) {
            Pose& pose = clip.poses[frame];
            const Affine above = parent == no_bone ? Affine::Identity() : world_transforms(skeleton, pose)[parent];
            const float share = static_cast<float>(frame) / static_cast<float>(clip.frames() - 1);
            pose[*bone].translation -= above.linear().inverse() * (share * travel_m);
        }
    }
    return clip;
}

BakedClip with_seam_blended(const Skeleton& skeleton, const BakedClip& clip, float blend_s) {
    const BakedClip on_the_spot = in_place(skeleton, clip);
    BakedClip blended = on_the_spot;
    const int blend_frames = std::clamp(static_cast<int>(std::lround(blend_s / clip.step_s)), 2, clip.frames() / 2);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        close_pose_gap(blended, bone, &Transform::translation, blend_frames);
        close_pose_gap(blended, bone, &Transform::rotation, blend_frames);
        close_pose_gap(blended, bone, &Transform::scale, blend_frames);
    }
    soften_jolts(skeleton, blended, blend_frames);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        for (int frame = 0; frame < clip.frames(); ++frame)
            blended.poses[frame][bone].translation +=
                clip.poses[frame][bone].translation - on_the_spot.poses[frame][bone].translation;
    }
    return blended;
}

ClosedLoop close_loop(const Skeleton& skeleton, BakedClip clip, float blend_s) {
    ClosedLoop loop;
    loop.bridged_bones = bridge_snaps(skeleton, clip);
    const Seam held = measure_seam(skeleton, clip);
    if (clip.frames() - held.held_first_frames - held.held_last_frames >= fewest_frames_per_loop) {
        loop.dropped_frames = held.held_first_frames + held.held_last_frames;
        clip.poses.erase(clip.poses.end() - held.held_last_frames, clip.poses.end());
        clip.poses.erase(clip.poses.begin(), clip.poses.begin() + held.held_first_frames);
    }
    loop.has_new_closing_frame = !measure_seam(skeleton, clip).has_closing_frame;
    if (loop.has_new_closing_frame) {
        Pose next = clip.poses.back();
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            continue_property(clip, bone, &Transform::translation, next);
            continue_property(clip, bone, &Transform::rotation, next);
        }
        clip.poses.push_back(std::move(next));
    }
    loop.unblended = in_place(skeleton, clip);
    const BoneIndex hips = carrying_bone(skeleton);
    loop.travel_m = (world_transforms(skeleton, clip.poses.back())[hips].translation() -
                     world_transforms(skeleton, loop.unblended.poses.back())[hips].translation())
                        .norm();
    loop.clip = with_seam_blended(skeleton, loop.unblended, blend_s);
    return loop;
}

}  // namespace fitgate
