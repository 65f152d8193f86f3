#pragma once

#include <string>
#include <vector>

#include "qa/io/detail/fbx_objects.h"

namespace fitgate {

/// How a file counts time.
struct FbxClock {
    explicit FbxClock(const FbxObjects& scene);

    double seconds(std::int64_t ticks) const { return static_cast<double>(ticks) / ticks_per_s; }

    double ticks_per_s;
    double frames_per_s;
    /// Keys that are this close are those of a baked take, and are joined by straight lines whatever their type.
    double baked_gap_s;
};

/// One number over time.
class FbxCurve {
public:
    struct Key {
        enum class Onward { straight, cubic, hold, leap };
        double time_s = 0;
        double value = 0;
        Onward onward = Onward::straight;
        // Of the cubic to the next key: the slope at each end, and the share of the gap for which it holds sway.
        double slope = 0;
        double next_slope = 0;
        double weight = 1.0 / 3;
        double next_weight = 1.0 / 3;
        bool is_understood = true;
    };

    FbxCurve(const FbxObject& curve, const FbxFile& file, const FbxClock& clock);

    /// There must be a key.
    double at(double time_s) const;
    const std::vector<Key>& keys() const { return keys_; }
    /// Whether the value is the same all the way from this key to the next.
    bool is_flat_after(std::size_t key) const;
    /// What of the curve between these times only its maker's program can play, or nothing.
    std::string_view unplayable_within(double from_s, double to_s) const;

private:
    std::vector<Key> keys_;
    bool goes_on_before_;
    bool goes_on_after_;
};

}  // namespace fitgate
