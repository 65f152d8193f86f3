#include "qa/motion/range_of_motion.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "qa/model/canonical_bones.h"
#include "qa/model/canonical_rig.h"
#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {
namespace {

constexpr float rom_frames_per_s = 30;
constexpr int frames_out = 8;
constexpr int frames_per_move = 12;
constexpr float arms_lowered_deg = 45;

struct JointMove {
    enum class Sides { one_at_a_time, none, both };
    const char* name;  ///< `{}` is the side.
    Vec3 axis;         ///< The body's, for the left side.
    float to_deg;
    std::vector<std::pair<BoneIndex, float>> shares;
    Sides sides = Sides::one_at_a_time;
    float from_deg = 0;
    std::vector<JointMove> with = {};  ///< Played at the same time, and on the same side.
};

/// A little short of what a healthy adult can do.
std::vector<JointMove> joint_moves() {
    using enum JointMove::Sides;
    using Shares = decltype(JointMove::shares);
    const Vec3 x = Vec3::UnitX();
    const Vec3 y = Vec3::UnitY();
    const Vec3 z = Vec3::UnitZ();
    const Vec3 along_arm = (x - y).normalized();
    const Shares neck{{bone::neck, 0.5F}, {bone::head, 0.5F}};
    const Shares spine{{bone::spine_01, 0.35F}, {bone::spine_02, 0.35F}, {bone::spine_03, 0.3F}};
    const Shares arm{{bone::upperarm, 1}};
    const Shares thigh{{bone::thigh, 1}};
    const Shares hand{{bone::hand, 1}};
    const Shares forearm{{bone::lowerarm, 0.5F}, {bone::hand, 0.5F}};
    const Shares raised_thigh{{bone::thigh, 1}, {bone::calf, -0.9F}};
    Shares fist;
    for (const BoneIndex finger : {bone::index, bone::middle, bone::ring, bone::pinky}) {
        for (int joint = 0; joint < 3; ++joint) fist.emplace_back(finger + joint, 1);
    }
    return {
        JointMove{"the head bowed", x, 40, neck, none},
        JointMove{"the head tipped back", -x, 40, neck, none},
        JointMove{"the head turned {}", y, 60, neck},
        JointMove{"the head tilted {}", -z, 30, neck},
        JointMove{"the back bent forward", x, 55, spine, none},
        JointMove{"the back arched", -x, 20, spine, none},
        JointMove{"the back bent {}", -z, 25, spine},
        JointMove{"the back twisted {}", y, 40, spine},
        JointMove{"the {} arm raised sideways",
                  z,
                  150,
                  {{bone::clavicle, 0.25F}, {bone::upperarm, 0.75F}},
                  one_at_a_time,
                  90 - arms_lowered_deg},
        JointMove{"the {} arm lowered", -z, 75, arm, one_at_a_time, arms_lowered_deg},
        JointMove{"the {} arm raised forward", -x, 120, arm},
        JointMove{"the {} arm swung back", x, 45, arm},
        JointMove{"the {} arm twisted in", along_arm, 50, arm},
        JointMove{"the {} arm twisted out", -along_arm, 50, arm},
        JointMove{"the {} elbow bent", -y, 130, {{bone::lowerarm, 1}}},
        JointMove{"the {} forearm twisted", -x, 90, forearm},
        JointMove{"the {} wrist bent down", -z, 60, hand},
        JointMove{"the {} wrist bent up", z, 55, hand},
        JointMove{"the {} fingers curled", -z, 70, fist},
        JointMove{"the {} thigh raised", -x, 100, raised_thigh},
        JointMove{"the {} leg swung back", x, 20, thigh},
        JointMove{"the {} leg raised sideways", z, 40, thigh},
        JointMove{"the {} leg turned out", y, 35, thigh},
        JointMove{"the {} knee bent", x, 125, {{bone::calf, 1}}},
        JointMove{"the {} foot pointed", x, 35, {{bone::foot, 1}}},
        JointMove{"the {} foot flexed", -x, 20, {{bone::foot, 1}}},
        JointMove{"a squat, the knees bent",
                  x,
                  110,
                  {{bone::thigh, -0.8F}, {bone::calf, 1}, {bone::foot, -0.2F}, {bone::spine_01, 0.1F}},
                  both},
        JointMove{"the {} arm reached across",
                  -y,
                  120,
                  {{bone::clavicle, 0.2F}, {bone::upperarm, 0.8F}},
                  one_at_a_time,
                  0,
                  {{"", -x, 30, arm}}},
        // The hips and the back fold the same cloth, and together they fold it further than either does alone.
        JointMove{"a tuck, the thighs raised", -x, 120, raised_thigh, both, 0, {{"", x, 50, spine}}},
        JointMove{"a high step, the {} thigh raised",
                  -x,
                  90,
                  raised_thigh,
                  one_at_a_time,
                  0,
                  {{"", x, 30, spine}, {"", y, 35, spine}, {"", y, 30, thigh}}},
    };
}

/// With whether it is on the right.
const std::vector<std::pair<JointMove, bool>>& moves_in_order() {
    static const auto moves = [] {
        std::vector<std::pair<JointMove, bool>> sided;
        for (const JointMove& move : joint_moves()) {
            sided.emplace_back(move, false);
            if (move.sides == JointMove::Sides::one_at_a_time) sided.emplace_back(move, true);
        }
        return sided;
    }();
    return moves;
}

/// From 0 to 1 and back, over the frames of one move.
float share_of_move(float frame) {
    return frame <= frames_out ? frame / frames_out : (frames_per_move - frame) / (frames_per_move - frames_out);
}

Pose pose_of_move(const JointMove& move, bool is_right, float share, std::span<const Affine> rest) {
    const Skeleton& skeleton = canonical_skeleton();
    Pose pose = rest_pose(skeleton);
    const auto turn = [&](BoneIndex left_bone, bool on_right, const Vec3& axis, float angle_deg) {
        const BoneIndex joint = on_right ? bone::opposite(left_bone) : left_bone;
        const Quat to_body(rest[joint].linear());
        const Quat by(Eigen::AngleAxisf(radians(angle_deg), on_right ? Vec3(axis.x(), -axis.y(), -axis.z()) : axis));
        const Quat& at_rest = skeleton[joint].rest.rotation;
        pose[joint].rotation =
            (at_rest * to_body.conjugate() * by * to_body * at_rest.conjugate() * pose[joint].rotation).normalized();
    };
    for (const bool on_right : {false, true}) turn(bone::upperarm, on_right, -Vec3::UnitZ(), arms_lowered_deg);
    const auto play = [&](const JointMove& one) {
        for (const auto& [joint, part] : one.shares) {
            const float angle_deg = share * part * (one.to_deg - one.from_deg);
            turn(joint, is_right, one.axis, angle_deg);
            if (one.sides == JointMove::Sides::both) turn(joint, true, one.axis, angle_deg);
        }
    };
    play(move);
    std::ranges::for_each(move.with, play);
    // The foot that does not move stays where it stands.
    const BoneIndex planted = is_right ? bone::foot : bone::opposite(bone::foot);
    pose[bone::pelvis].translation +=
        rest[0].linear().transpose() *
        (rest[planted].translation() - world_transforms(skeleton, pose)[planted].translation());
    return pose;
}

}  // namespace

const Clip& range_of_motion_clip() {
    static const Clip clip = [] {
        const std::vector<Affine> rest = rest_world_transforms(canonical_skeleton());
        BakedClip baked{"rom", 1 / rom_frames_per_s, {}};
        for (const auto& [move, is_right] : moves_in_order()) {
            for (int frame = 0; frame < frames_per_move; ++frame)
                baked.poses.push_back(pose_of_move(move, is_right, share_of_move(static_cast<float>(frame)), rest));
        }
        baked.poses.push_back(Pose(baked.poses.front()));
        return to_keyed_clip(canonical_skeleton(), baked);
    }();
    return clip;
}

MoveMoment range_of_motion_at(float time_s) {
    constexpr float rounding = 0.01F;
    const float frame = std::max(time_s * rom_frames_per_s, 0.0F);
    const auto number = static_cast<std::size_t>(frame / frames_per_move);
    const float share = share_of_move(std::fmod(frame, static_cast<float>(frames_per_move)));
    if (number >= moves_in_order().size() || share < rounding) return {};
    const auto& [move, is_right] = moves_in_order()[number];
    return {fmt::format(fmt::runtime(move.name), is_right ? "right" : "left"),
            std::lerp(move.from_deg, move.to_deg, share)};
}

}  // namespace fitgate
