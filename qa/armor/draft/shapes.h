#pragma once

#include <variant>

#include "qa/armor/draft/piece.h"

namespace fitgate::armor {

// The numbers that a piece is built from. `along` is 0 at the slot's start and 1 at its end, and a `radius` of 1 is
// the ellipse in the slot's box.

struct Ring {
    float along = 0;
    float radius = 1;
    float half_arc_deg = 180;  ///< To each side of the front.
    float tilt = 0;            ///< Added to `along` at the front, and taken from it at the back.
    std::size_t swatch = 0;    ///< Of the band from this ring to the next.
};

/// A wall through rings, listed with `along` rising. A radius of 0 closes it.
struct Rings {
    std::vector<Ring> rings;
    int sides = 12;
    float keel = 0;  ///< Added to the radius at the front, as a share of it.
};

/// A box or a dome that stands on the slot's front, and points away from its axis.
struct Solid {
    float along = 0;
    float radius = 1;
    Vec3 size_m = Vec3::Zero();  ///< Across, along and outwards.
    bool is_dome = false;
    int sides = 4;
    int steps = 1;     ///< A dome of one step is a spike.
    float taper = 1;   ///< Of a box's top, or the roundness of a dome: 1 is round, and 0 a cone.
    float lean_m = 0;  ///< How far its top curves along the slot.
    std::size_t swatch = 0;
};

struct PieceShape {
    std::variant<Rings, Solid> form;
    /// There is one copy at each of these angles from the front.
    std::vector<float> turns_deg{0};
};

/// The same numbers always give the same mesh.
Mesh build_shapes(std::span<const PieceShape> shapes, const Vec3& slot_size_m);

}  // namespace fitgate::armor
