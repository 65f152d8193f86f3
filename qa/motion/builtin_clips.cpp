#include "qa/motion/builtin_clips.h"

#include <algorithm>
#include <cmath>

#include "qa/model/canonical_bones.h"
#include "qa/model/canonical_rig.h"

namespace fitgate {
namespace {

struct FootPose {
    float forward_m = 0, up_m = 0;  ///< Of the ball of the foot, from rest.
    float heel_up_deg = 0;          ///< Negative lifts the toes instead.
};

struct ArmPose {
    float lowered_deg = 72, forward_deg = 0, elbow_deg = 14, grip_deg = 18;
};

/// A whole pose. Pairs are left, right.
struct Stance {
    Vec3 hips_m = Vec3::Zero();  ///< From rest.
    float tilt_deg = 0, stoop_deg = 0, twist_deg = 0, nod_deg = 0;
    std::array<FootPose, 2> feet{};
    std::array<ArmPose, 2> arms{};
};

Quat turn(float angle_deg, const Vec3& axis) {
    return Quat(Eigen::AngleAxisf(radians(angle_deg), axis));
}

Quat pitch(float angle_deg) {
    return turn(angle_deg, Vec3::UnitX());
}

float wave(float phase) {
    return std::sin(2 * pi * phase);
}

/// From 0 to 1 and back over a loop, resting at both ends.
float there_and_back(float phase) {
    const float t = std::clamp(0.5F - 0.62F * std::cos(2 * pi * phase), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/// Each bone's turn from rest, about the body's own axes and on top of its parent's.
using Turns = std::vector<Quat>;

void set_turn(Turns& turns, BoneIndex left_bone, std::size_t side, const Quat& left) {
    turns[side == 0 ? left_bone : bone::opposite(left_bone)] =
        side == 0 ? left : Quat(left.w(), left.x(), -left.y(), -left.z());
}

/// Bends hip and knee so that the foot lands where the stance puts it.
void pose_leg(Turns& turns, std::span<const Affine> rest, const Stance& stance, std::size_t side) {
    const auto at = [&](BoneIndex joint) -> Vec3 { return rest[joint].translation(); };
    const auto backswing = [](const Vec3& limb) { return std::atan2(-limb.z(), -limb.y()); };
    const FootPose& foot = stance.feet[side];
    const Vec3 pivot = foot.heel_up_deg > 0 ? at(bone::ball) : Vec3(at(bone::foot) - Vec3(0, 0.08, 0.05));
    const Vec3 ankle = pivot + Vec3(0, foot.up_m, foot.forward_m) + pitch(foot.heel_up_deg) * (at(bone::foot) - pivot);
    const Vec3 hip = at(bone::pelvis) + stance.hips_m + pitch(stance.tilt_deg) * (at(bone::thigh) - at(bone::pelvis));
    const Vec3 upper = at(bone::calf) - at(bone::thigh);
    const Vec3 lower = at(bone::foot) - at(bone::calf);
    const float span = (ankle - hip).tail<2>().norm();
    const auto corner = [&](float near, float far) {
        return std::acos(std::min((near * near + span * span - far * far) / (2 * near * span), 1.0F));
    };
    const float thigh_deg = degrees(backswing(ankle - hip) - corner(upper.norm(), lower.norm()) - backswing(upper));
    const float calf_deg = degrees(backswing(ankle - hip) + corner(lower.norm(), upper.norm()) - backswing(lower));
    set_turn(turns, bone::thigh, side, pitch(thigh_deg - stance.tilt_deg));
    set_turn(turns, bone::calf, side, pitch(calf_deg - thigh_deg));
    set_turn(turns, bone::foot, side, pitch(foot.heel_up_deg - calf_deg));
    const float grounded = std::max(1 - foot.up_m / 0.05F, 0.0F);
    set_turn(turns, bone::ball, side, pitch(-grounded * std::max(foot.heel_up_deg, 0.0F)));
}

void pose_arm(Turns& turns, const ArmPose& arm, std::size_t side) {
    const float shrug_deg = 0.15F * (30 - arm.lowered_deg) + 0.05F * std::max(arm.forward_deg, 0.0F);
    set_turn(turns, bone::clavicle, side, turn(shrug_deg, Vec3::UnitZ()));
    set_turn(turns, bone::upperarm, side,
             turn(-shrug_deg, Vec3::UnitZ()) * pitch(-arm.forward_deg) * turn(-arm.lowered_deg, Vec3::UnitZ()));
    set_turn(turns, bone::lowerarm, side, turn(-arm.elbow_deg, Vec3::UnitY()));
    for (const BoneIndex finger : {bone::index, bone::middle, bone::ring, bone::pinky}) {
        for (int joint = 0; joint < 3; ++joint)
            set_turn(turns, finger + joint, side, turn(-arm.grip_deg, Vec3::UnitZ()));
    }
}

Turns turns_of(const Stance& stance, std::span<const Affine> rest) {
    Turns turns(rest.size(), Quat::Identity());
    turns[bone::pelvis] = pitch(stance.tilt_deg);
    for (const BoneIndex joint : {bone::spine_01, bone::spine_02, bone::spine_03}) {
        turns[joint] = turn(stance.twist_deg / 3, Vec3::UnitY()) * pitch(stance.stoop_deg / 3);
    }
    // The head keeps looking ahead.
    const float lift_deg = stance.nod_deg - 0.7F * (stance.tilt_deg + stance.stoop_deg);
    turns[bone::neck] = turns[bone::head] = turn(-stance.twist_deg / 2, Vec3::UnitY()) * pitch(lift_deg / 2);
    for (std::size_t side = 0; side < 2; ++side) {
        pose_leg(turns, rest, stance, side);
        pose_arm(turns, stance.arms[side], side);
    }
    return turns;
}

Clip bake(const char* name, int frames, Stance (*stance_at)(float phase)) {
    constexpr float frames_per_s = 30;
    const Skeleton& skeleton = canonical_skeleton();
    const std::vector<Affine> rest = rest_world_transforms(skeleton);
    Clip clip{name, std::vector<Track>(rest.size()), {}};
    for (int frame = 0; frame <= frames; ++frame) {
        const Stance stance = stance_at(static_cast<float>(frame % frames) / frames);
        const Turns turns = turns_of(stance, rest);
        for (BoneIndex joint = 0; joint < skeleton.size(); ++joint) {
            const Quat to_body(rest[joint].linear());
            Track& track = clip.tracks[joint];
            track.bone = joint;
            track.rotation.times_s.push_back(frame / frames_per_s);
            track.rotation.values.push_back(
                (skeleton[joint].rest.rotation * to_body.conjugate() * turns[joint] * to_body).normalized());
        }
        Channel<Vec3>& hips = clip.tracks[bone::pelvis].translation;
        hips.times_s.push_back(frame / frames_per_s);
        hips.values.emplace_back(skeleton[bone::pelvis].rest.translation +
                                 rest[0].linear().transpose() * stance.hips_m);
    }
    std::erase_if(clip.tracks, [&](const Track& track) {
        const auto is_at_rest = [&](const Quat& value) { return value.isApprox(skeleton[track.bone].rest.rotation); };
        return track.translation.empty() && std::ranges::all_of(track.rotation.values, is_at_rest);
    });
    return clip;
}

struct Gait {
    float planted_share, stride_m, lift_m, push_off_deg;
};

/// The heel lands at phase 0. A planted foot moves back at an even speed.
FootPose step(const Gait& gait, float phase) {
    constexpr float landing_deg = -14;
    phase -= std::floor(phase);
    if (phase < gait.planted_share) {
        const float t = phase / gait.planted_share;
        const float rolled = std::max(t - 0.55F, 0.0F) / 0.45F;
        return {gait.stride_m * (0.5F - t), 0,
                landing_deg * std::max(1 - t / 0.2F, 0.0F) + gait.push_off_deg * rolled * rolled};
    }
    const float t = (phase - gait.planted_share) / (1 - gait.planted_share);
    const float eased = t * t * (3 - 2 * t);
    return {gait.stride_m * (eased - 0.5F - 0.25F * wave(t) * (1 - gait.planted_share)),
            gait.lift_m * std::sin(pi * std::lerp(t, eased, 0.6F)),
            std::lerp(gait.push_off_deg, landing_deg, eased * t)};
}

Stance idle(float phase) {
    const ArmPose arm{75 - wave(phase), 2 * wave(phase + 0.1F), 16 + 2 * wave(phase)};
    return {{0, -0.006F + 0.003F * wave(phase), 0.004F * wave(phase + 0.25F)},
            0,
            2 - 1.5F * wave(phase),
            2 * wave(phase + 0.3F),
            0,
            {},
            {arm, arm}};
}

Stance walk(float phase) {
    constexpr Gait gait{0.6, 0.58, 0.045, 38};
    const float swing = wave(phase + 0.25F);
    return {{0, -0.02F - 0.016F * wave(2 * phase + 0.2F), 0},
            2,
            6,
            7 * swing,
            0,
            {step(gait, phase), step(gait, phase + 0.5F)},
            {ArmPose{72, -18 * swing, 22 - 8 * swing}, ArmPose{72, 18 * swing, 22 + 8 * swing}}};
}

Stance run(float phase) {
    constexpr Gait gait{0.38, 0.66, 0.17, 44};
    const float swing = wave(phase + 0.3F);
    return {{0, -0.075F - 0.025F * wave(2 * phase - 0.1F), 0.03},
            6,
            7,
            10 * swing,
            0,
            {step(gait, phase), step(gait, phase + 0.5F)},
            {ArmPose{68, -8 - 30 * swing, 72 - 10 * swing, 55}, ArmPose{68, -8 + 30 * swing, 72 + 10 * swing, 55}}};
}

Stance crouch(float phase) {
    const float depth = there_and_back(phase);
    const ArmPose arm{72 - 6 * depth, 42 * depth, 14 + 36 * depth};
    return {{0, -0.005F - 0.27F * depth, -0.13F * depth}, 14 * depth, 16 * depth, 0, 0, {}, {arm, arm}};
}

Stance reach(float phase) {
    const float height = there_and_back(phase);
    const FootPose foot{0, 0, 14 * height};
    const ArmPose arm{72 - 105 * height, 0, 14 + 45 * std::sin(pi * height), 18 - 12 * height};
    return {{0, -0.005F + 0.03F * height, 0.02F * height},
            0,
            -4 * height,
            12 * height,
            -14 * height,
            {foot, foot},
            {ArmPose{72 - 6 * height, -8 * height}, {arm.lowered_deg, -35 * height, arm.elbow_deg, arm.grip_deg}}};
}

Stance sit(float phase) {
    const FootPose foot{0.42};
    const ArmPose arm{70, 16, 48 + 2 * wave(phase)};
    return {{0, -0.37, 0}, -12, 14 - 1.5F * wave(phase), 3 * wave(phase + 0.3F), 0, {foot, foot}, {arm, arm}};
}

}  // namespace

const std::vector<Clip>& builtin_clips() {
    static const std::vector<Clip> clips{bake("idle", 60, idle),     bake("walk", 32, walk),   bake("run", 24, run),
                                         bake("crouch", 54, crouch), bake("reach", 54, reach), bake("sit", 48, sit)};
    return clips;
}

}  // namespace fitgate
