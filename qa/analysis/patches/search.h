#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// The steps of the search after the first: which of the cells are seen, and what they add up to.
CoverPatches patches_of_cells(Frame& frame, const PosedCover& posed, std::vector<Cell> outside);

using CoverSearch = std::function<CoverPatches(Frame& frame, const PosedCover& posed)>;
CoverPatches search_quickly(Frame& frame, const PosedCover& posed);

/// Where drawn parts show through the garments over them. Parts that are allowed through are left out.
FramePatches find_patches(Frame& frame, const CoverSearch& search = search_quickly);

/// Where culled skin would, if it were drawn.
std::vector<Patch> find_culled_patches(Frame& frame, const CoverSearch& search);

}  // namespace fitgate
