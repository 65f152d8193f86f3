#pragma once

#include "qa/armor/gate/plate.h"

namespace fitgate {

/// Where two plates cut each other.
struct PlateCut {
    float length_m = 0;
    Vec3 position_m = Vec3::Zero();
    std::array<std::vector<std::uint32_t>, 2> triangles;  ///< Of the first plate, and of the second.
};

PlateCut cut_plates(const PosedPlate& first, const PosedPlate& second);

/// The side of `wall` on which `plate` clearly lies: 1 outside, -1 inside, or 0 if they hardly overlap.
float home_side(const PosedPlate& plate, const PosedPlate& wall);

struct Penetration {
    float depth_m = 0;
    Vec3 position_m = Vec3::Zero();
};

/// Depths are found to within this, or a twentieth of themselves.
inline constexpr float penetration_tolerance_m = 0.0005F;

/// How far `plate`, from its `cut` triangles on, has gone through `wall` and away from its `home` side. With no home,
/// it belongs on whichever side it could return to more easily.
Penetration penetration_of(const PosedPlate& plate, std::span<const std::uint32_t> cut, const PosedPlate& wall,
                           float home);

}  // namespace fitgate
