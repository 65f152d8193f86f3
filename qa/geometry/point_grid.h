#pragma once

#include <bit>
#include <vector>

#include "qa/model/math.h"

namespace fitgate {

/// Finds points that fall into the same small cube.
class PointGrid {
public:
    PointGrid(std::size_t most_points, float cube_m)
        : slots_(std::bit_ceil(2 * most_points + 2)), cubes_per_m_(1 / cube_m) {}

    /// The value of the first point in the same cube that `is_same(value)` accepts. Without one, the point is
    /// stored with `value`, and that is returned.
    template <class IsSame>
    std::uint32_t find_or_add(const Vec3& point_m, std::uint32_t value, IsSame is_same) {
        std::uint64_t hash = 0;
        for (int axis = 0; axis < 3; ++axis) {
            // The offset keeps round coordinates, zero above all, away from the faces of the cubes.
            constexpr double offset = 1e9 + 0.3719;
            const double cube = std::clamp(point_m[axis] * static_cast<double>(cubes_per_m_), -1e15, 1e15) + offset;
            hash = (hash ^ (hash >> 29U) ^ static_cast<std::uint64_t>(static_cast<std::int64_t>(cube))) *
                   0x9E3779B97F4A7C15U;
        }
        hash |= 1U;
        for (std::size_t at = hash >> 32U;; ++at) {
            Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot.hash == 0) slot = {hash, value};
            if (slot.hash == hash && (slot.value == value || is_same(slot.value))) return slot.value;
        }
    }

    std::uint32_t find_or_add(const Vec3& point_m, std::uint32_t value) {
        return find_or_add(point_m, value, [](std::uint32_t) { return true; });
    }

private:
    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t value = 0;
    };
    std::vector<Slot> slots_;
    float cubes_per_m_;
};

}  // namespace fitgate
