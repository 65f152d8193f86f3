#pragma once

#include "qa/repair/mend/pose_set.h"

namespace fitgate::repair {

/// What cameras all around saw of one triangle of the skin, over all poses.
struct SkinExposure {
    /// It showed with no cloth of its own under it: without it there would be a hole.
    bool is_bare = false;
    /// One bit for each of `rim_places` that stood outside the cloth while the triangle showed.
    std::uint8_t proud_places = 0;
};

/// A triangle's corners, and the middles of its edges.
inline const std::array<Vec2, 6> rim_places{Vec2(0, 0),    Vec2(1, 0),       Vec2(0, 1),
                                            Vec2(0.5F, 0), Vec2(0.5F, 0.5F), Vec2(0, 0.5F)};

/// One per triangle, numbered as for `Fitting::numbered_triangle`. Cloth with an alpha mode hides nothing.
std::vector<SkinExposure> watch_skin(const Fitting& fitting, const PoseSet& poses);

}  // namespace fitgate::repair
