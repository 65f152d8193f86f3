#pragma once

#include "qa/model/skeleton.h"

namespace fitgate::repair {

/// For each bone of `from`, the map of the resting world that lays it along the bone of the same name in `to`.
/// Girth grows by `scale`. Only the joints' places count, so the two rigs may have any bone axes.
std::vector<Affine> warp_bones(const Skeleton& from, const Skeleton& to, float scale);

/// Gives each bone that `body` has the body's rest pose.
void adopt_rest_pose(Skeleton& skeleton, const Skeleton& body);

}  // namespace fitgate::repair
