#pragma once

#include "qa/props/prop_traits.h"

namespace fitgate {

/// One way of holding a prop.
struct PropPose {
    std::string name;
    Vec3 at_m = Vec3::Zero();
    Vec3 turn_deg = Vec3::Zero();    ///< About X, then Y, then Z.
    std::vector<std::string> grips;  ///< Those that are held; at most one for each hand.
};

/// Poses one after another.
struct PropRoutine {
    struct Key {
        float time_s = 0;
        std::size_t pose = 0;
    };
    std::string name;
    std::vector<Key> keys;  ///< In order of time.
};

/// A rigid thing, and how a character carries it.
struct Prop {
    std::string name;
    Character model;
    float scale = 1;
    PropTraits traits;  ///< In the model's units.
    /// Whether `traits.upright` was given. If not, it is the thumb for a prop that hangs from a hand.
    bool says_upright = false;
    /// A bone, "left hand" or "right hand".
    std::string socket = "right hand";
    /// Poses are in the character's axes at rest, not in the socket's own.
    bool in_character_axes = false;
    /// If set, the prop and its poses are scaled by the wearer's shoulder height over this.
    std::optional<float> drawn_for_shoulders_m;
    std::vector<PropPose> poses;  ///< At least one. The first is the rest pose.
    std::vector<PropRoutine> routines;
};

/// A service rifle 1.1 m long. Its origin is its point of balance, the muzzle is toward +Y and the trigger toward +Z.
Character rifle_model();

}  // namespace fitgate
