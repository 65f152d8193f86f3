#include "qa/motion/humanoid/footing.h"

#include <algorithm>

#include "qa/motion/humanoid/bind_alignment.h"
#include "qa/motion/two_bone_ik.h"

namespace fitgate {
namespace {

struct Leg {
    BoneIndex thigh, calf, foot;
    /// The floor under its ankle, ball and toes at rest, each in the space of the bone that carries it.
    std::vector<std::pair<BoneIndex, Vec3>> sole;
    Vec3 knee_axis;  ///< In the thigh's space.
    float length_m;
};

class Footing {
public:
    Footing(const SourceMotion& source, const Skeleton& target)
        : source_(source), target_(target), rest_(rest_placements(target)) {
        const std::vector<Affine> world = rest_world_transforms(target);
        for (const std::string side : side_suffixes) {
            Leg leg{find_bone(target, "thigh" + side), find_bone(target, "calf" + side),
                    find_bone(target, "foot" + side)};
            const auto under = [&](BoneIndex joint) -> Vec3 {
                return rest_[joint].position_m.cwiseProduct(Vec3(1, 0, 1));
            };
            const auto add_to_sole = [&](BoneIndex joint, const Vec3& point_m) {
                leg.sole.emplace_back(joint, world[joint].inverse() * point_m);
            };
            add_to_sole(leg.foot, under(leg.foot));
            if (const BoneIndex ball = find_bone(target, "ball" + side); ball != no_bone) {
                constexpr float toes_share = 0.4F;
                add_to_sole(leg.foot, under(ball));
                add_to_sole(ball, under(ball) + toes_share * (under(ball) - under(leg.foot)));
            }
            leg.knee_axis = world[leg.thigh].linear().inverse() * Vec3::UnitX();
            leg.length_m = (rest_[leg.thigh].position_m - rest_[leg.calf].position_m).norm() +
                           (rest_[leg.calf].position_m - rest_[leg.foot].position_m).norm();
            legs.push_back(std::move(leg));
        }
        constexpr float deepest_share_of_leg = 0.15F;
        for (std::size_t frame = 0; frame < source.frames.size(); ++frame) {
            for (const Leg& leg : legs)
                has_floor_ = has_floor_ && lift_m(leg, frame) > -deepest_share_of_leg * leg.length_m;
        }
    }

    const Vec3& source_ankle_m(const Leg& leg, std::size_t frame) const {
        return source_.frames[frame][leg.foot].position_m;
    }

    /// Of the source's ankle, from its standing height.
    float lift_m(const Leg& leg, std::size_t frame) const {
        return source_ankle_m(leg, frame).y() - rest_[leg.foot].position_m.y();
    }

    /// The least height of an ankle that keeps the sole of a foot so turned out of the floor.
    float lowest_ankle_m(const Leg& leg, std::span<const Affine> world) const {
        float height_m = std::numeric_limits<float>::lowest();
        if (!has_floor_) return height_m;
        for (const auto& [joint, point] : leg.sole)
            height_m = std::max(height_m, (world[leg.foot].translation() - world[joint] * point).y());
        return height_m;
    }

    void raise_hips(Pose& pose, std::span<const Affine> world, float by_m) const {
        const BoneIndex pelvis = find_bone(target_, "pelvis");
        const BoneIndex parent = target_[pelvis].parent;
        const Vec3 up = by_m * Vec3::UnitY();
        pose[pelvis].translation += parent == no_bone ? up : Vec3(world[parent].linear().inverse() * up);
    }

    /// For each frame, from the source's ankle to the target's. It makes up for hips of another width, so it turns with
    /// the body, but only while the foot is in the air.
    std::vector<Vec3> side_steps_m(const Leg& leg) const {
        const auto beside = [&](std::span<const Placement> pose) -> Vec3 {
            return (pose[leg.thigh].position_m - midpoint_of_pair(target_, pose, "thigh")).cwiseProduct(Vec3(1, 0, 1));
        };
        const float widening_m = beside(rest_).norm() - beside(source_.bind).norm();
        std::vector<Vec3> steps;
        Vec3 mean = Vec3::Zero();
        for (const std::vector<Placement>& frame : source_.frames)
            mean += steps.emplace_back(beside(frame).normalized());
        constexpr float straight_deg = 45;
        if (std::ranges::all_of(steps,
                                [&](const Vec3& step) { return angle_between_deg(step, mean) < straight_deg; })) {
            std::ranges::fill(steps, mean.normalized());
        } else {
            hold_while_planted(leg, steps);
        }
        for (Vec3& step : steps) step *= widening_m;
        return steps;
    }

    std::vector<Leg> legs;

private:
    void hold_while_planted(const Leg& leg, std::vector<Vec3>& steps) const {
        const auto is_planted = [&](std::size_t frame) {
            return frame < steps.size() && lift_m(leg, frame) <= foot_contact_m;
        };
        std::vector<std::optional<Vec3>> changes(steps.size());
        for (std::size_t first = 0, end = 0; first < steps.size(); first = end + 1) {
            Vec3 sum = Vec3::Zero();
            for (end = first; is_planted(end); ++end) sum += steps[end];
            for (std::size_t frame = first; frame < end; ++frame) changes[frame] = sum.normalized() - steps[frame];
        }
        // In the air, the change fades from that of one contact to that of the next.
        for (std::size_t first = 0, end = 0; first < steps.size(); first = end + 1) {
            for (end = first; end < steps.size() && !changes[end];) ++end;
            const Vec3 before = first == 0 ? Vec3::Zero() : changes[first - 1].value_or(Vec3::Zero());
            const Vec3 after = end == steps.size() ? Vec3::Zero() : changes[end].value_or(Vec3::Zero());
            for (std::size_t frame = first; frame < end; ++frame)
                steps[frame] += before + static_cast<float>(frame - first + 1) / static_cast<float>(end - first + 1) *
                                             (after - before);
            if (end < steps.size()) steps[end] += after;
        }
    }

    const SourceMotion& source_;
    const Skeleton& target_;
    std::vector<Placement> rest_;
    bool has_floor_ = true;
};

/// The knee bends in the plane that it is in, and the foot stays turned as it is.
void move_ankle(const Skeleton& target, const Leg& leg, const Vec3& to_m, float longest_m, Pose& pose) {
    constexpr float rounding_m = 1e-5F;
    const std::vector<Affine> world = world_transforms(target, pose);
    const Vec3 upper = world[leg.calf].translation() - world[leg.thigh].translation();
    const Vec3 lower = world[leg.foot].translation() - world[leg.calf].translation();
    const Vec3 wanted = to_m - world[leg.thigh].translation();
    if ((upper + lower - wanted).norm() < rounding_m) return;
    // A straight leg is in no plane.
    const Vec3 hinge =
        (upper.normalized().cross(lower.normalized()) + 0.2F * (world[leg.thigh].linear() * leg.knee_axis).normalized())
            .normalized();
    const float span_m = std::min(wanted.norm(), longest_m);
    const Vec3 along = lower.dot(hinge) * hinge;
    const Vec2 reach(upper.dot(lower - along), upper.dot(hinge.cross(lower)));
    const float cosine =
        ((span_m * span_m - upper.squaredNorm() - lower.squaredNorm()) / 2 - upper.dot(along)) / reach.norm();
    if (!std::isfinite(cosine)) return;
    const float straightest = std::atan2(reach.y(), reach.x());
    const Quat bend(Eigen::AngleAxisf(straightest + std::acos(std::clamp(cosine, -1.0F, 1.0F)), hinge));
    const Quat swing = swing_between(upper + bend * lower, wanted);
    turn_in_world(target, pose, leg.calf, bend);
    turn_in_world(target, pose, leg.thigh, swing);
    turn_in_world(target, pose, leg.foot, (swing * bend).conjugate());
}

}  // namespace

BakedClip stand_on_floor(const SourceMotion& source, const Skeleton& target, BakedClip clip) {
    const Footing footing(source, target);
    for (std::size_t frame = 0; frame < clip.poses.size(); ++frame) {
        const std::vector<Affine> world = world_transforms(target, clip.poses[frame]);
        const auto height_m = [&](std::size_t side) { return world[footing.legs[side].foot].translation().y(); };
        const auto wanted_m = [&](std::size_t side) { return footing.source_ankle_m(footing.legs[side], frame).y(); };
        float rise_m = std::min(wanted_m(0), wanted_m(1)) - std::min(height_m(0), height_m(1));
        for (std::size_t side = 0; side < 2; ++side)
            rise_m = std::max(rise_m, footing.lowest_ankle_m(footing.legs[side], world) - height_m(side));
        footing.raise_hips(clip.poses[frame], world, rise_m);
    }
    return clip;
}

BakedClip lock_feet(const SourceMotion& source, const Skeleton& target, BakedClip clip) {
    // The knee of a nearly straight leg snaps when the leg lengthens a little.
    constexpr float straightest = 0.97F;
    constexpr float airborne_m = 0.1F;
    const Footing footing(source, target);
    const std::array side_steps_m{footing.side_steps_m(footing.legs[0]), footing.side_steps_m(footing.legs[1])};
    for (std::size_t frame = 0; frame < clip.poses.size(); ++frame) {
        Pose& pose = clip.poses[frame];
        const std::vector<Affine> world = world_transforms(target, pose);
        std::array<Vec3, 2> goals_m;
        std::array<float, 2> longest_m{};
        float sinking_m = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            const Leg& leg = footing.legs[side];
            Vec3& goal_m = goals_m[side] = footing.source_ankle_m(leg, frame) + side_steps_m[side][frame];
            goal_m.y() = std::max(goal_m.y(), footing.lowest_ankle_m(leg, world));
            const Vec3 hip_m = world[leg.thigh].translation();
            longest_m[side] = std::max((world[leg.foot].translation() - hip_m).norm(), straightest * leg.length_m);

            const Vec3 down = goal_m - hip_m;
            // Sinking does little for a leg that lies nearly level.
            const float level_m = std::min(std::hypot(down.x(), down.z()), 0.8F * longest_m[side]);
            const float short_m = -down.y() - std::sqrt(longest_m[side] * longest_m[side] - level_m * level_m);
            const float load =
                std::clamp((airborne_m - footing.lift_m(leg, frame)) / (airborne_m - foot_contact_m), 0.0F, 1.0F);
            sinking_m = std::max(sinking_m, load * load * (3 - 2 * load) * short_m);
        }
        footing.raise_hips(pose, world, -sinking_m);
        for (std::size_t side = 0; side < 2; ++side)
            move_ankle(target, footing.legs[side], goals_m[side], longest_m[side], pose);
    }
    return clip;
}

}  // namespace fitgate
