#pragma once

#include <vector>

#include "qa/repair/mend/smooth_field.h"

namespace fitgate::repair {

/// A gap between two layers in one pose, as a linear function of how far points of the cloth are moved at rest.
struct Demand {
    /// The corners of the outer triangle, then those of the inner one. Skin does not move, and has zero slopes.
    std::array<std::uint32_t, 6> points{};
    std::array<Vec3, 6> slopes{Vec3::Zero(), Vec3::Zero(), Vec3::Zero(), Vec3::Zero(), Vec3::Zero(), Vec3::Zero()};
    double wanted_mm = 0;  ///< The least that `widening_mm` should be.
    double stiffness = 0;  ///< As for a `Link`.

    double widening_mm(const PointValues& moves_mm) const;
};

/// Improves `moves_mm` towards the smallest and smoothest that meet the demands. A demand pushes with a bounded
/// force, so that two that contradict each other cannot tear the cloth.
void find_least_push(std::span<const Link> links, std::span<const Demand> demands, PointValues& moves_mm);

}  // namespace fitgate::repair
