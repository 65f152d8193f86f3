#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// The first step of the search: the cells of a cover that are outside its wall.
using CellFinder = std::function<std::vector<Cell>(const PosedCover& posed)>;
std::vector<Cell> find_cells_quickly(const PosedCover& posed);

/// Where drawn parts show through the garments over them. Parts that are allowed through are left out.
FramePatches find_patches(Frame& frame, const CellFinder& find_cells = find_cells_quickly);

/// Where culled skin would, if it were drawn.
std::vector<Patch> find_culled_patches(Frame& frame, const CellFinder& find_cells);

}  // namespace fitgate
