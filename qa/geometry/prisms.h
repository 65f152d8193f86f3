#pragma once

#include <span>

#include "qa/model/math.h"

namespace fitgate {

/// A prism is a triangle swept along its normal. Eight of them are looked at together, one to a bit.
inline constexpr int prisms_at_once = 8;
using PrismBits = std::uint8_t;

/// Where a point lies. Bytes 0 to 2 hold the prisms that have it beyond their first, second and third side, and byte 3
/// those that have it in front. The AND of several points' codes thus tells what holds for all of them.
using PrismCode = std::uint32_t;

constexpr PrismBits beyond_a_side(PrismCode code) {
    return static_cast<PrismBits>(code | code >> 8U | code >> 16U);
}

constexpr PrismBits in_front(PrismCode code) {
    return static_cast<PrismBits>(code >> 24U);
}

struct Prisms {
    std::span<const Vec3> points_m;
    const std::array<Triangle, prisms_at_once>& triangles;
    float margin_m = 0;  ///< How far the sides are moved out.
};

/// Writes one code for each listed point.
void find_prism_codes(const Prisms& prisms, std::span<const Vec3> points_m, std::span<const std::uint32_t> listed,
                      PrismCode* codes);

}  // namespace fitgate
