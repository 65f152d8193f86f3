#pragma once

#include "qa/analysis/rest/surface.h"
#include "qa/geometry/ray_scene.h"

namespace fitgate {

/// Surfaces whose normals agree better than this cosine run the same way, as cloth and the skin under it do.
inline constexpr float running_alike = 0.3F;

/// Rewinds a part of the skin so that it faces away from the body.
void wind_skin_outwards(Surface& surface, const RayScene& whole_skin);

/// Where the skin under a garment has been removed, the direction away from the bones stands in for its normal.
std::vector<Vec3> find_skin_normals(const Surface& surface, const Shape& skin, const Landmarks& landmarks);

/// Rewinds a garment outwards and moves its lining behind its wall. Needs its `skin_normals`, and returns those of the
/// wall.
std::vector<Vec3> find_wall(Surface& surface);

/// The places where a garment's wall ends and no other piece of it goes on. Needs all of the surface but its edges and
/// tiles.
std::vector<Triangle> find_edges(const Surface& surface, std::span<const Vec3> skin_normals);

}  // namespace fitgate
