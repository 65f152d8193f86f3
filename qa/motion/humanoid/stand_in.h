#pragma once

#include "qa/model/character.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

/// The character's skeleton, at rest in its bind pose if its nodes were saved in another.
Skeleton standing_skeleton(const Character& character);

/// Any humanoid as retargeting wants it: with the canonical names and order, upright on the floor, and facing +Z.
class StandIn {
public:
    /// For a rig that is so already.
    explicit StandIn(Skeleton canonical) : own_(canonical), rig_(std::move(canonical)) {}
    /// `own` must be standing, and the family must map it without a problem.
    StandIn(Skeleton own, const RigFamily& family);

    const Skeleton& own() const { return own_; }
    const Skeleton& rig() const { return rig_; }
    /// For a bone of `rig`.
    BoneIndex own_bone(BoneIndex bone) const { return own_bones_.empty() ? bone : own_bones_[bone]; }
    /// From the world of `own` to that of `rig`.
    const Affine& upright() const { return upright_; }
    /// How a bone of `own` is turned at rest, in the world of `rig`.
    Quat upright_rest(BoneIndex own_bone) const;

    /// From a clip on `rig`. Twist bones take their share of a limb's twist, and other bones ride their parents.
    BakedClip on_own_rig(BakedClip clip) const;

private:
    Skeleton own_;
    Skeleton rig_;
    std::vector<BoneIndex> own_bones_;
    std::vector<Affine> own_rest_;
    Affine upright_ = Affine::Identity();
};

}  // namespace fitgate
