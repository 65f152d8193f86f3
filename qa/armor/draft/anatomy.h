#pragma once

#include <array>

#include "qa/armor/draft/slots.h"
#include "qa/motion/skinning.h"

namespace fitgate::armor {

/// The stretches of a body that move as one. Those from `clavicle` on come in pairs.
enum class Limb { pelvis, belly, ribs, neck, head, clavicle, upperarm, forearm, hand, thumb, thigh, shin, foot, toes };

/// A set of limbs, as bits.
using Limbs = std::uint32_t;

/// `Side::middle` stands for both of a pair.
Limbs limbs_of(std::initializer_list<Limb> limbs, Side side = Side::middle);

/// A two-legged skeleton at rest, whatever its bones are called.
class Anatomy {
public:
    /// The character must outlive this. Throws `InputError` if its rig has no two arms, two legs and a head.
    explicit Anatomy(const Character& body);

    /// A rig that lacks a belly, ribs, neck or clavicle gives the bone above; one without a thumb or toes, `no_bone`.
    BoneIndex bone(Limb limb, Side side = Side::middle) const;
    Vec3 joint_m(Limb limb, Side side = Side::middle) const { return rest_.world[bone(limb, side)].translation(); }
    /// The limb that a bone, such as a twist bone or a finger, is part of.
    Limbs limb_of(BoneIndex index) const { return limb_of_bone_[index]; }

    const Vec3& forward() const { return forward_; }
    /// Across an arm's bone: up in a T-pose, and outwards once the arm hangs.
    Vec3 over_arm(const Vec3& along, Side side) const;

    /// The rest pose, then the two ends of a stride, which armour must leave room for.
    std::array<Posture, 3> stances() const;

private:
    Posture stride(float phase) const;

    const Skeleton& skeleton_;
    Posture rest_;
    std::array<BoneIndex, 28> bones_{};
    std::vector<Limbs> limb_of_bone_;
    Vec3 left_;
    Vec3 forward_;
};

}  // namespace fitgate::armor
