#pragma once

#include "qa/model/character.h"

namespace fitgate {

struct Decimation {
    float error = 0;             ///< The simplifier's estimate of how far the surface moved, in the mesh's units.
    bool crossed_seams = false;  ///< UV and material seams had to give way.
};

/// Brings parts that share one space down to at most `most_triangles` between them, each by its own detail. What is
/// left keeps its vertices' attributes and weights, and gets new normals. Parts within the budget are left as they are.
Decimation decimate(std::vector<Part>& parts, std::size_t most_triangles);

}  // namespace fitgate
