#pragma once

#include "qa/props/prop_probe.h"
#include "qa/props/prop_traits.h"

namespace fitgate {

/// A grip, as it lies at rest.
struct PlacedGrip {
    Grip grip;  ///< In world space.
    Hand hand;
    BoneIndex hold_bone = no_bone;

    bool is_held(const Frame& frame) const;
};

/// A part that declares itself a prop, or a rigid one in a hand that covers nothing.
struct HeldProp {
    PartIndex part;
    bool is_declared;
    PropProbe probe;
    std::optional<Vec3> axis;  ///< In world space, at rest.
    Upright upright = Upright::up;
    std::vector<PlacedGrip> grips;
    std::optional<Hand> carrier;  ///< The hand from which it hangs.
    /// For each part, and each triangle of its wall: whether a hand that handles the prop carries it.
    std::vector<std::vector<bool>> is_of_hand;
};

/// Throws `InputError` for traits that make no sense, or that name a hand that the rig lacks.
std::vector<HeldProp> find_held_props(const Fitting& fitting);

}  // namespace fitgate
