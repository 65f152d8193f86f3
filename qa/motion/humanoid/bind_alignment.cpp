#include "qa/motion/humanoid/bind_alignment.h"

#include <algorithm>

namespace fitgate {
namespace {

constexpr float shortest_bone_m = 1e-4F;

/// One line through the body, as the resting target has it and as the take's bind pose has it.
struct MatchedLine {
    Vec3 in_target = Vec3::Zero();
    Vec3 in_source = Vec3::Zero();
};

/// `turn`, followed by the twist about `axis` that brings the line's two versions closest.
Quat twisted_to_match(const Quat& turn, const Vec3& axis, const MatchedLine& line) {
    const Vec3 unit = axis.normalized();
    const auto flat = [&](const Vec3& vector) -> Vec3 { return vector - vector.dot(unit) * unit; };
    const Vec3 from = flat(turn * line.in_target);
    const Vec3 to = flat(line.in_source);
    if (from.norm() < shortest_bone_m || to.norm() < shortest_bone_m) return turn;
    return Eigen::AngleAxisf(std::atan2(from.cross(to).dot(unit), from.dot(to)), unit) * turn;
}

class BindAligner {
public:
    BindAligner(const SourceMotion& source, const Skeleton& target)
        : source_(source), target_(target), rest_(rest_placements(target)) {}

    Quat align(BoneIndex bone, const Quat& parent_turn) const {
        const std::string& name = target_[bone].name;
        if (!source_.is_mapped[bone]) return parent_turn;
        if (name.starts_with("hand_")) return align_hand(bone, parent_turn);
        if (name.starts_with("foot_")) return align_foot(bone);
        const bool is_limb = std::any_of(limb_segments().begin(), limb_segments().end(),
                                         [&](const auto& segment) { return segment[0] == name; });
        const std::vector<BoneIndex> children = mapped_children(bone);
        if ((!is_limb && !is_finger_bone(name)) || children.empty()) return parent_turn;
        const MatchedLine along = line(bone, children[0]);
        return swing_between(parent_turn * along.in_target, along.in_source) * parent_turn;
    }

private:
    MatchedLine line(BoneIndex from, BoneIndex to) const {
        return {rest_[to].position_m - rest_[from].position_m,
                source_.bind[to].position_m - source_.bind[from].position_m};
    }

    std::vector<BoneIndex> mapped_children(BoneIndex bone) const {
        std::vector<BoneIndex> children;
        for (BoneIndex child = bone + 1; child < target_.size(); ++child) {
            if (source_.is_mapped[child] && mapped_parent(source_, target_, child) == bone) children.push_back(child);
        }
        return children;
    }

    /// The knuckles give the palm's direction and, if there are several, its roll.
    Quat align_hand(BoneIndex hand, const Quat& parent_turn) const {
        std::vector<BoneIndex> knuckles;
        MatchedLine along;
        for (const char* finger : std::span(finger_names).subspan(1)) {
            const BoneIndex knuckle = find_bone(target_, finger + ("_01" + target_[hand].name.substr(4)));
            if (knuckle == no_bone || !source_.is_mapped[knuckle]) continue;
            knuckles.push_back(knuckle);
            along.in_target += line(hand, knuckle).in_target;
            along.in_source += line(hand, knuckle).in_source;
        }
        // A lone finger stands for the whole hand, wherever its name would put it.
        if (knuckles.size() < 2) return parent_turn;
        const Quat turn = swing_between(parent_turn * along.in_target, along.in_source) * parent_turn;
        return twisted_to_match(turn, along.in_source, line(knuckles.back(), knuckles.front()));
    }

    /// A modelled bind pose has its soles flat. Legs spread wider than a stance are a capture rig's zero pose,
    /// whose feet roll with them.
    Quat align_foot(BoneIndex foot) const {
        constexpr float widest_stance_deg = 14;
        const MatchedLine leg = line(find_bone(target_, "thigh" + target_[foot].name.substr(4)), foot);
        const Quat spread = twisted_to_match(Quat::Identity(), Vec3::UnitZ(), leg);
        const bool rolls = degrees(spread.angularDistance(Quat::Identity())) > widest_stance_deg;
        const Quat sole = rolls ? spread : Quat::Identity();
        const std::vector<BoneIndex> toes = mapped_children(foot);
        return toes.empty() ? sole : twisted_to_match(sole, sole * Vec3::UnitY(), line(foot, toes[0]));
    }

    const SourceMotion& source_;
    const Skeleton& target_;
    std::vector<Placement> rest_;
};

}  // namespace

std::vector<Quat> align_to_bind(const SourceMotion& source, const Skeleton& target) {
    const BindAligner aligner(source, target);
    std::vector<Quat> turns(target.bones.size());
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        const BoneIndex parent = target[bone].parent;
        turns[bone] = aligner.align(bone, parent == no_bone ? Quat::Identity() : turns[parent]);
    }
    return turns;
}

Quat swing_between(const Vec3& from, const Vec3& to) {
    if (from.norm() < shortest_bone_m || to.norm() < shortest_bone_m) return Quat::Identity();
    const Vec3 normal = from.cross(to);
    const Vec3 axis = normal.squaredNorm() > 0 ? normal.normalized() : from.unitOrthogonal();
    return Quat(Eigen::AngleAxisf(radians(angle_between_deg(from, to)), axis));
}

}  // namespace fitgate
