#pragma once

#include <span>
#include <vector>

#include "qa/model/math.h"

namespace fitgate {

/// Triangles that fill an outline, as places in it. A convex one becomes a fan from its first corner, and so does one
/// of more than 256 corners.
std::vector<Triangle> triangulate(std::vector<Vec3> outline);

}  // namespace fitgate
