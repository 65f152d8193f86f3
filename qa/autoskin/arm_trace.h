#pragma once

#include <optional>

#include "qa/autoskin/interior.h"

namespace fitgate {

/// The middle line of an arm, from the shoulder to the fingertips.
struct ArmTrace {
    std::vector<Vec3> line_m;

    float length_m() const;
    /// The point at a share of the length, from the shoulder.
    Vec3 at(float share) const;
};

/// `side` is 1 for the arm at +X, and -1 for the other. Nothing if no arm stands clear of the trunk there.
std::optional<ArmTrace> trace_arm(const CubeSolid& solid, float side);

}  // namespace fitgate
