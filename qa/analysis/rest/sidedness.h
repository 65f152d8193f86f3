#pragma once

#include "qa/analysis/rest/surface.h"
#include "qa/motion/skinning.h"

namespace fitgate {

/// For each triangle of the wall, whether an engine culls it when it is seen from outside.
std::vector<bool> find_inside_out(const Surface& surface, const Mesh& mesh, const Posture& rest);

}  // namespace fitgate
