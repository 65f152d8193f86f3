#pragma once

#include <cmath>

#include "qa/armor/draft/slots.h"

namespace fitgate::armor {

enum class Fit {
    box,      ///< Each axis by the ratio of the wearer's slot to the drawn one.
    uniform,  ///< One ratio, for what must keep its shape: a shield, a bag.
};

inline constexpr float default_fade = 0.25F;

/// A point in the frame of a slot of this size. `along` is 0 at its start and 1 at its end, a `radius` of 1 is the
/// ellipse in its box, and the angle runs from +Z towards +X.
inline Vec3 on_slot(float along, float radius, float angle_rad, const Vec3& size_m) {
    return size_m.cwiseProduct(Vec3(radius * std::sin(angle_rad) / 2, along, radius * std::cos(angle_rad) / 2));
}

/// A rigid mesh for any wearer and either side.
struct Piece {
    std::string name;
    std::string suit;  ///< May be empty.
    SlotType slot = SlotType::head;
    Vec3 size_m = Vec3::Ones();  ///< Of the slot that it was drawn on.
    Fit fit = Fit::box;
    /// The share of the slot's length, at each end, over which `follow` fades out.
    float fade = default_fade;
    bool uses_palette = true;
    Mesh mesh;  ///< In that slot's frame, with no skin.
};

}  // namespace fitgate::armor
