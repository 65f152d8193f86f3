#pragma once

#include "qa/geometry/shape.h"
#include "qa/model/influences.h"
#include "qa/motion/bone_segments.h"

namespace fitgate {

/// For each point, at most `most_influences` weights that add up to 1. Their `joint` is a bone of the skeleton.
using PointWeights = std::vector<std::vector<Influence>>;

/// By the distance to the nearest bones, whatever lies between.
PointWeights nearest_bone_weights(std::span<const Vec3> points_m, std::span<const BoneSegment> bones);

/// Each point is warmed by the nearest bone that it can reach without leaving the body, and the heat spreads over the
/// surface. The figure must be welded and have its tree; it may be open, in pieces and in layers.
PointWeights heat_weights(const Soup& figure, const Skeleton& skeleton, std::span<const BoneSegment> bones);

}  // namespace fitgate
