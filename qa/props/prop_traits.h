#pragma once

#include "qa/model/character.h"
#include "qa/props/hands.h"

namespace fitgate {

/// A place where one hand holds a prop, in the space of the prop's mesh.
struct Grip {
    std::string name;
    HandSide hand = HandSide::right;
    Vec3 at = Vec3::Zero();
    Vec3 along = Vec3::UnitY();  ///< The handle's line, toward the thumb.
};

/// What a prop's axis should point along.
enum class Upright { up, thumb };

/// What a part that is held or carried, and not worn, declares in its traits.
struct PropTraits {
    std::optional<Vec3> axis;  ///< In the space of its mesh.
    Upright upright = Upright::up;
    std::vector<Grip> grips;
};

void declare_prop(Declaration& declared, const PropTraits& prop);

/// Throws `InputError` for a trait that makes no sense.
PropTraits read_prop_traits(const Part& part);

/// A child of the prop's bone whose name ends like this says when the grip is held: while its scale is over a half.
/// A grip that has no such bone is always held.
std::string hold_bone_suffix(const Grip& grip);

}  // namespace fitgate
