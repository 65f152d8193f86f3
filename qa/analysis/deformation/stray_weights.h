#pragma once

#include "qa/analysis/rest/fitting.h"
#include "qa/motion/bone_segments.h"

namespace fitgate {

/// A point of a surface that gives weight to a bone far from it.
struct StrayWeight {
    std::uint32_t point = 0;
    BoneIndex bone = no_bone;
    BoneIndex nearest_bone = no_bone;
    float weight = 0;
    float distance_m = 0;
};

/// Weights of at least `least_weight` on a bone that is more than `beyond_m` further off than the nearest bone, and
/// several times as far. What hangs, like a robe from the hips or hair from the head, is measured only sideways.
std::vector<StrayWeight> find_stray_weights(const Fitting& fitting, PartIndex part, std::span<const BoneSegment> bones,
                                            float least_weight, float beyond_m);

}  // namespace fitgate
