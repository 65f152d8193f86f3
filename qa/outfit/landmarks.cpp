#include "qa/outfit/landmarks.h"

#include <algorithm>

#include "qa/motion/clip_binding.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/bone_words.h"

namespace fitgate {
namespace {

class RigAtRest {
public:
    explicit RigAtRest(const Character& character)
        : skeleton_(character.skeleton),
          world_(rest_world_transforms(skeleton_)),
          hips_(find_hips(skeleton_)),
          load_(world_.size(), 0),
          load_below_(world_.size(), 0) {
        for (const Part& part : character.parts) {
            for (const Influence& influence : part.mesh.influences) {
                const BoneIndex joint = nearest_joint(skeleton_, part.mesh.joints[influence.joint].bone);
                if (joint != no_bone) load_[joint] += influence.weight;
            }
        }
        for (BoneIndex bone = skeleton_.size() - 1; bone >= 0; --bone) {
            load_below_[bone] += load_[bone];
            if (skeleton_[bone].parent != no_bone) load_below_[skeleton_[bone].parent] += load_below_[bone];
        }
    }

    Vec3 at(BoneIndex bone) const { return world_[bone].translation(); }
    BoneIndex parent_of(BoneIndex bone) const { return nearest_joint(skeleton_, skeleton_[bone].parent); }

    /// For each side, the first joint with one of these names; one that carries something goes before a control.
    std::vector<BoneIndex> named(std::initializer_list<std::string_view> names) const {
        std::array<BoneIndex, 3> by_side{no_bone, no_bone, no_bone};
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            if (!skeleton_[bone].is_joint) continue;
            const BoneWords name = read_bone_name(skeleton_[bone].name);
            if (name.words.empty() || std::ranges::count(names, name.words.back()) == 0 || name.has({"ik"})) continue;
            BoneIndex& found = by_side[name.side + 1];
            if (found == no_bone || (load_below_[found] == 0 && load_below_[bone] > 0)) found = bone;
        }
        std::vector<BoneIndex> bones(by_side.begin(), by_side.end());
        std::erase(bones, no_bone);
        return bones;
    }

    /// The joint that reaches furthest in a direction, of those that carry something.
    BoneIndex furthest(const Vec3& direction) const {
        BoneIndex best = no_bone;
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
            if (load_[bone] > 0 && (best == no_bone || (at(bone) - at(best)).dot(direction) > 0)) best = bone;
        }
        return best;
    }

    /// From a fingertip, the joint where the fingers fork; else the tip itself.
    BoneIndex hand_above(BoneIndex tip) const {
        constexpr int most_finger_joints = 5;
        BoneIndex bone = tip;
        for (int step = 0; step < most_finger_joints && bone != no_bone; ++step, bone = parent_of(bone)) {
            const bool is_near_tip = (at(bone) - at(tip)).norm() < 0.3F * (at(tip) - at(hips_)).norm();
            if (is_near_tip && std::ranges::count(skeleton_.bones, bone, &Bone::parent) > 2) return bone;
        }
        return tip;
    }

    /// Of the joints that lead to the top of the figure and not to a hand, the one that carries most.
    BoneIndex head_between(std::span<const BoneIndex> hands) const {
        BoneIndex head = no_bone;
        for (BoneIndex bone = furthest(Vec3::UnitY()); bone != no_bone; bone = parent_of(bone)) {
            if (std::ranges::any_of(hands, [&](BoneIndex hand) { return descends_from(skeleton_, hand, bone); })) break;
            if (head == no_bone || load_[bone] >= load_[head]) head = bone;
        }
        return head;
    }

    /// Each side's limb ends, if the two are on different limbs.
    std::vector<BoneIndex> pair_towards(const Vec3& direction) const {
        const BoneIndex left = furthest(direction);
        const BoneIndex right = furthest({-direction.x(), direction.y(), direction.z()});
        if (hips_ == no_bone || left == no_bone || descends_from(skeleton_, left, right) ||
            descends_from(skeleton_, right, left))
            return {};
        return {left, right};
    }

    /// Adds the segments from the hips down to a bone, but for those that are there already.
    void add_chain(BoneIndex end, std::vector<BoneSegment>& segments) const {
        for (BoneIndex bone = end; bone != hips_ && parent_of(bone) != no_bone; bone = parent_of(bone)) {
            const BoneSegment segment{parent_of(bone), at(parent_of(bone)), at(bone)};
            const auto is_same = [&](const BoneSegment& known) {
                return known.bone == segment.bone && known.tail_m == segment.tail_m;
            };
            if (!descends_from(skeleton_, segment.bone, hips_) || std::ranges::any_of(segments, is_same)) return;
            segments.push_back(segment);
        }
    }

    /// Adds the segments of the bones below one.
    void add_branches(BoneIndex top, std::vector<BoneSegment>& segments) const {
        for (BoneIndex bone = top + 1; bone < skeleton_.size(); ++bone) {
            if (load_below_[bone] > 0 && skeleton_[bone].is_joint && descends_from(skeleton_, bone, top))
                segments.push_back({parent_of(bone), at(parent_of(bone)), at(bone)});
        }
    }

    BoneIndex hips() const { return hips_; }

private:
    const Skeleton& skeleton_;
    std::vector<Affine> world_;
    BoneIndex hips_;
    std::vector<float> load_;  ///< The weight that each joint carries.
    std::vector<float> load_below_;
};

std::vector<bool> bones_below(const Skeleton& skeleton, std::span<const BoneIndex> tops) {
    std::vector<bool> is_below(skeleton.bones.size(), false);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        is_below[bone] = std::ranges::count(tops, bone) > 0 || (parent != no_bone && is_below[parent]);
    }
    return is_below;
}

}  // namespace

Vec3 Landmarks::outward_at(const Vec3& point_m) const {
    Vec3 away = Vec3::Zero();
    for (const BoneSegment& segment : core) {
        const Vec3 offset = point_m - segment.nearest_to(point_m);
        if (&segment == core.data() || offset.squaredNorm() < away.squaredNorm()) away = offset;
    }
    return away.normalized();
}

float Landmarks::scalp_share(const Shape& shape) const {
    constexpr int scalp_rays = 48;
    if (head == no_bone || shape.triangles.empty()) return 0;
    const float reach_m = (shape.tree->bounds().center() - skull_m).norm() + shape.tree->bounds().diagonal().norm();
    int hits = 0;
    for (int ray = 0; ray < scalp_rays; ++ray)
        hits += shape.is_pierced(skull_m, spread_direction(ray, scalp_rays, 0.2F, 1), 0, reach_m) ? 1 : 0;
    return static_cast<float>(hits) / scalp_rays;
}

Landmarks find_landmarks(const Character& character) {
    const RigAtRest rig(character);
    std::vector<BoneIndex> hands = rig.named({"hand", "wrist"});
    std::vector<BoneIndex> feet = rig.named({"foot", "ankle"});
    std::vector<BoneIndex> heads = rig.named({"head"});
    if (hands.empty()) {
        hands = rig.pair_towards(Vec3::UnitX());
        for (BoneIndex& hand : hands) hand = rig.hand_above(hand);
    }
    if (feet.empty()) feet = rig.pair_towards({0.3F, -1, 0});
    if (heads.empty() && hands.size() > 1) heads = {rig.head_between(hands)};
    std::erase(heads, no_bone);
    heads.resize(std::min<std::size_t>(heads.size(), 1));

    Landmarks marks{.is_of_head = bones_below(character.skeleton, heads),
                    .is_of_hand = bones_below(character.skeleton, hands)};
    if (rig.hips() == no_bone) return marks;
    for (const BoneIndex head : heads) {
        constexpr float skull_per_trunk = 0.11F;
        marks.head = head;
        marks.skull_m = rig.at(head) + skull_per_trunk * (rig.at(head) - rig.at(rig.hips()));
        rig.add_chain(head, marks.spine);
        marks.core = marks.spine;
        marks.core.push_back({head, rig.at(head), marks.skull_m});
    }
    for (const std::vector<BoneIndex>& ends : {hands, feet}) {
        for (const BoneIndex end : ends) {
            rig.add_chain(end, marks.core);
            rig.add_branches(end, marks.core);
        }
    }
    return marks;
}

Vec3 spread_direction(int index, int count, float lowest_y, float highest_y) {
    constexpr float golden_angle_rad = 2.39996323F;
    const float y = std::lerp(lowest_y, highest_y, (static_cast<float>(index) + 0.5F) / static_cast<float>(count));
    const float radius = std::sqrt(1 - y * y);
    const float angle_rad = golden_angle_rad * static_cast<float>(index);
    return {radius * std::cos(angle_rad), y, radius * std::sin(angle_rad)};
}

}  // namespace fitgate
