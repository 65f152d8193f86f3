#pragma once

#include <span>
#include <vector>

#include "qa/model/math.h"

namespace fitgate {

/// Points of the surface, one in each cube of this size that it passes through, however it is cut into triangles.
std::vector<Vec3> sample_surface(std::span<const Vec3> points, std::span<const Triangle> triangles, float spacing);

}  // namespace fitgate
