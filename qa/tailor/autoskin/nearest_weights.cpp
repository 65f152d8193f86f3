#include <algorithm>

#include "qa/tailor/autoskin/weights.h"

namespace fitgate {

void keep_heaviest(std::vector<Influence>& influences) {
    Mesh merged;
    append_influences(merged, influences);
    influences = std::move(merged.influences);
    if (influences.size() <= most_influences) return;
    influences.resize(most_influences);
    float total = 0;
    for (const Influence& influence : influences) total += influence.weight;
    for (Influence& influence : influences) influence.weight /= total;
}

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
