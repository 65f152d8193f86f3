#pragma once

#include "qa/geometry/lanes.h"

namespace fitgate {

/// A node of a `BoxTree`. An unused slot has an inside-out box, which nothing meets.
struct FourBoxes {
    std::array<Lanes, 3> low;
    std::array<Lanes, 3> high;
    std::array<std::int32_t, 4> children{};  ///< A node, a triangle with its bits flipped, or 0 if unused.

    Vec3 low_of(int slot) const { return {low[0][slot], low[1][slot], low[2][slot]}; }
    Vec3 high_of(int slot) const { return {high[0][slot], high[1][slot], high[2][slot]}; }
};

/// A line, made ready to meet many boxes.
class BoxRay {
public:
    EIGEN_ALWAYS_INLINE BoxRay(const Vec3& origin, const Vec3& direction) {
        for (int axis = 0; axis < 3; ++axis) {
            const float along = std::abs(direction[axis]) < 1e-12F ? 1e-12F : direction[axis];
            origin_[axis] = Lanes::Constant(origin[axis]);
            inverse_[axis] = Lanes::Constant(1 / along);
            entry_[axis] = along < 0 ? &FourBoxes::high : &FourBoxes::low;
            exit_[axis] = along < 0 ? &FourBoxes::low : &FourBoxes::high;
        }
    }

    /// One bit for each box that it meets between `enter` and `leave`. `enter` is raised to where it does.
    EIGEN_ALWAYS_INLINE unsigned pierced_slots(const FourBoxes& boxes, Lanes& enter, const Lanes& leave) const {
        const auto at = [&](Faces faces, int axis) -> Lanes {
            return ((boxes.*faces)[axis] - origin_[axis]) * inverse_[axis];
        };
        enter = enter.max(at(entry_[0], 0)).max(at(entry_[1], 1).max(at(entry_[2], 2)));
        return lanes_at_most(enter, leave.min(at(exit_[0], 0)).min(at(exit_[1], 1).min(at(exit_[2], 2))));
    }

private:
    using Faces = std::array<Lanes, 3> FourBoxes::*;

    std::array<Lanes, 3> origin_;
    std::array<Lanes, 3> inverse_;
    std::array<Faces, 3> entry_;
    std::array<Faces, 3> exit_;
};

}  // namespace fitgate
