#pragma once

#include "qa/analysis/reuse/hinges.h"
#include "qa/analysis/reuse/look.h"

namespace fitgate {

/// Two looks at a cover, one on each side of the frame in hand.
struct Flanks {
    const Look& before;
    const Look& after;
    float along;  ///< From 0 at the first to 1 at the second.
    const Hinges& hinges;
    const Detour& detour;
};

using CellFinder = std::function<std::vector<Cell>(const Skipped&)>;

/// Searches only the triangles whose answer may differ from that of both looks.
CoverPatches search_between(Frame& frame, const PosedCover& posed, const Flanks& flanks, const CellFinder& find_cells);

}  // namespace fitgate
