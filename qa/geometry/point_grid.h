#pragma once

#include <bit>
#include <vector>

#include "qa/model/math.h"

namespace fitgate {

/// Finds points that fall into the same small cube.
class PointGrid {
public:
    PointGrid(std::size_t most_points, float cube_m)
        : slots_(std::bit_ceil(most_points + most_points / 4 + 2)), cubes_per_m_(1 / cube_m) {}

    /// The value of the first point in the same cube that `is_same(value)` accepts. Without one, the point is
    /// stored with `value`, and that is returned.
    template <class IsSame>
    std::uint32_t find_or_add(const Vec3& point_m, std::uint32_t value, IsSame is_same) {
        // The offset keeps round coordinates, zero above all, away from the faces of the cubes.
        constexpr double offset = 1e9 + 0.3719;
        const auto cube = [&](int axis) {
            return static_cast<std::uint64_t>(static_cast<std::int64_t>(point_m[axis] * cubes_per_m_ + offset));
        };
        std::uint64_t hash =
            cube(0) * 0x9E3779B97F4A7C15U + cube(1) * 0xC2B2AE3D27D4EB4FU + cube(2) * 0x165667B19E3779F9U;
        hash = (hash ^ (hash >> 32U)) * 0xD6E8FEB86659FD93U;
        const std::uint32_t tag = static_cast<std::uint32_t>(hash) | 1U;
        for (std::size_t at = hash >> 32U;; ++at) {
            Slot& slot = slots_[at & (slots_.size() - 1)];
            if (slot.tag == 0) slot = {tag, value};
            if (slot.tag == tag && (slot.value == value || is_same(slot.value))) return slot.value;
        }
    }

    std::uint32_t find_or_add(const Vec3& point_m, std::uint32_t value) {
        return find_or_add(point_m, value, [](std::uint32_t) { return true; });
    }

private:
    struct Slot {
        std::uint32_t tag = 0;
        std::uint32_t value = 0;
    };
    std::vector<Slot> slots_;
    double cubes_per_m_;
};

}  // namespace fitgate
