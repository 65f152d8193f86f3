#pragma once

#include "qa/geometry/shape.h"
#include "qa/model/character.h"

namespace fitgate {

/// The drawn parts at rest, without a tree.
Soup drawn_at_rest(const Character& character);

struct SilhouetteMatch {
    double iou = 1;  ///< The pixels that both figures cover, over those that either does.
    /// On the figure that covers it, the middle of the largest stretch where they differ.
    Vec3 position_m = Vec3::Zero();
    std::vector<Corners> differences;  ///< The pixels that only one covers, in front of both.
};

SilhouetteMatch match_silhouettes(const Soup& first, const Soup& second, const Vec3& toward, int size_px);

}  // namespace fitgate
