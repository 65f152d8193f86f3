#include <algorithm>

#include "qa/autoskin/weights.h"

namespace fitgate {

PointWeights nearest_bone_weights(std::span<const Vec3> points_m, std::span<const BoneSegment> bones) {
    PointWeights weights;
    for (const Vec3& point : points_m) {
        std::vector<Influence>& influences = weights.emplace_back();
        for (const BoneSegment& segment : bones) {
            constexpr float least_distance_m = 1e-3F;
            const Influence pull{static_cast<std::uint32_t>(segment.bone),
                                 std::pow(std::max(segment.distance_to(point), least_distance_m), -4.0F)};
            const auto known = std::ranges::find(influences, pull.joint, &Influence::joint);
            if (known == influences.end()) {
                influences.push_back(pull);
            } else {
                known->weight = std::max(known->weight, pull.weight);
            }
        }
        keep_heaviest(influences);
        influences.shrink_to_fit();
    }
    return weights;
}

}  // namespace fitgate
