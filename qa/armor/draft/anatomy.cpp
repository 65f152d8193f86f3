#include "qa/armor/draft/anatomy.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/motion/humanoid/joint_places.h"
#include "qa/motion/humanoid/suggest_map.h"

namespace fitgate::armor {
namespace {

constexpr std::array<const char*, 14> canonical_limb_bones{"pelvis",   "spine_02", "spine_03", "neck_01", "Head",
                                                           "clavicle", "upperarm", "lowerarm", "hand",    "thumb_01",
                                                           "thigh",    "calf",     "foot",     "ball"};

std::size_t limb_number(Limb limb, Side side) {
    return 2 * static_cast<std::size_t>(limb) + (limb >= Limb::clavicle && side == Side::right ? 1 : 0);
}

/// Empty if the rig has the canonical names already.
std::vector<std::pair<std::string, std::string>> guess_bone_map(const Character& body) {
    const auto is_there = [&](const std::string& name) { return find_bone(body.skeleton, name) != no_bone; };
    if (has_canonical_limbs(body.skeleton) && is_there("spine_03") && !is_there("spine_04")) return {};
    try {
        return suggest_map(body, "wearer").bone_map;
    } catch (const InputError&) {
        throw InputError(fmt::format(
            "{}: found no rig with two arms, two legs and a head.\nArmour needs a skinned figure that stands upright.",
            body.parts.empty() ? body.name : body.parts[0].file));
    }
}

}  // namespace

Limbs limbs_of(std::initializer_list<Limb> limbs, Side side) {
    Limbs bits = 0;
    for (const Limb limb : limbs) {
        if (side != Side::right) bits |= 1U << limb_number(limb, Side::left);
        if (side != Side::left) bits |= 1U << limb_number(limb, Side::right);
    }
    return bits;
}

Anatomy::Anatomy(const Character& body)
    : skeleton_(body.skeleton), rest_(rest_posture(body.skeleton)), limb_of_bone_(body.skeleton.bones.size(), 0) {
    const auto bone_map = guess_bone_map(body);
    const auto find = [&](const std::string& canonical) {
        const auto entry = std::ranges::find(bone_map, canonical, &std::pair<std::string, std::string>::second);
        if (entry != bone_map.end()) return find_bone(skeleton_, entry->first);
        return bone_map.empty() ? find_bone(skeleton_, canonical) : no_bone;
    };
    for (std::size_t number = 0; number < bones_.size(); ++number) {
        const auto limb = static_cast<Limb>(number / 2);
        const char* suffix = limb < Limb::clavicle ? "" : side_suffixes[number % 2];
        BoneIndex& found = bones_[number] = find(std::string(canonical_limb_bones[number / 2]) + suffix);
        if (found == no_bone && limb == Limb::belly) found = find("spine_01");
        if (found != no_bone && limb_of_bone_[found] == 0) limb_of_bone_[found] = 1U << number;
        if (found != no_bone || limb == Limb::thumb || limb == Limb::toes) continue;
        found = bone(limb <= Limb::ribs ? Limb::pelvis : Limb::ribs);
    }
    for (BoneIndex index = 0; index < skeleton_.size(); ++index) {
        const BoneIndex parent = skeleton_[index].parent;
        if (limb_of_bone_[index] == 0 && parent != no_bone) limb_of_bone_[index] = limb_of_bone_[parent];
    }
    left_ = joint_m(Limb::thigh, Side::left) - joint_m(Limb::thigh, Side::right);
    left_ = Vec3(left_.x(), 0, left_.z()).normalized();
    forward_ = left_.cross(Vec3::UnitY());
}

BoneIndex Anatomy::bone(Limb limb, Side side) const {
    return bones_[limb_number(limb, side)];
}

Vec3 Anatomy::over_arm(const Vec3& along, Side side) const {
    return (side == Side::left ? forward_.cross(along) : along.cross(forward_)).normalized();
}

/// `phase` is 1 with all limbs forward, and -1 with all back.
Posture Anatomy::stride(float phase) const {
    const auto turn = [](float angle_deg, const Vec3& axis) {
        return Quat(Eigen::AngleAxisf(radians(angle_deg), axis));
    };
    std::vector<Quat> turns(skeleton_.bones.size(), Quat::Identity());
    for (const Limb limb : {Limb::belly, Limb::ribs, Limb::neck, Limb::head})
        turns[bone(limb)] = turn(6 * phase, Vec3::UnitY()) * turn(4 + 8 * phase, left_);
    for (const Side side : {Side::left, Side::right}) {
        const Vec3 arm = (joint_m(Limb::forearm, side) - joint_m(Limb::upperarm, side)).normalized();
        const float lowering_deg = 72 + degrees(std::asin(std::clamp(arm.y(), -1.0F, 1.0F)));
        if (bone(Limb::clavicle, side) != bone(Limb::ribs))
            turns[bone(Limb::clavicle, side)] = turn((side == Side::left ? 1 : -1) * (6 - 14 * phase), Vec3::UnitY());
        turns[bone(Limb::upperarm, side)] =
            turn(-22 * phase, left_) * turn(side == Side::left ? -lowering_deg : lowering_deg, forward_);
        turns[bone(Limb::thigh, side)] = turn(-12 - 30 * phase, left_);
        if (phase < 0 && bone(Limb::toes, side) != no_bone) turns[bone(Limb::toes, side)] = turn(-45, left_);
    }
    Posture posture = rest_;
    std::vector<Affine> moves(turns.size());
    for (BoneIndex index = 0; index < skeleton_.size(); ++index) {
        const Eigen::Translation3f pivot(rest_.world[index].translation());
        moves[index] = pivot * turns[index] * pivot.inverse();
        if (skeleton_[index].parent != no_bone) moves[index] = moves[skeleton_[index].parent] * moves[index];
        posture.world[index] = moves[index] * rest_.world[index];
    }
    return posture;
}

std::array<Posture, 3> Anatomy::stances() const {
    return {rest_, stride(1), stride(-1)};
}

}  // namespace fitgate::armor
