#pragma once

#include <optional>

#include "qa/geometry/shape.h"
#include "qa/model/character.h"

namespace fitgate {

/// How a figure that is upright and faces +Z stands.
struct Stature {
    float height = 0;
    Vec3 under_hips = Vec3::Zero();  ///< At the level of its soles, under the middle of its hips.
};

Stature measure_stature(const Soup& figure);

/// Of the skinned parts at rest, if they make a whole figure.
std::optional<Stature> stature_of_body(const Character& rig);

/// Of the body that such a rig would have. The rig must have hips.
Stature stature_of_rig(const Skeleton& rig);

/// Directions in a file's own space.
struct Facing {
    Vec3 up = Vec3::UnitY();
    Vec3 forward = Vec3::UnitZ();

    /// To Y up, facing +Z.
    Quat upright_turn() const;
};

/// Guesses what is not given. Up is the axis about which the figure is most alike on its left and right, and forward is
/// where its toes point.
Facing guess_facing(const Soup& figure, const std::optional<Vec3>& up, const std::optional<Vec3>& forward);

/// The uniform scale and the shift that make one stature the other. It is the identity where they already agree within
/// about a finger's width, so that a mesh that was modelled around its rig stays there.
Affine match_stature(const Stature& from, const Stature& to);

}  // namespace fitgate
