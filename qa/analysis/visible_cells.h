#pragma once

#include "qa/analysis/posed_cover.h"

namespace fitgate {

/// Of cells that are outside the wall, those that can be seen, trimmed to where the garment ends.
std::vector<Cell> visible_cells(Frame& frame, const PosedCover& posed, std::vector<Cell> cells);

}  // namespace fitgate
