#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// Where there is less to see, a few square millimetres decide the verdict, and each cell gets its own rays.
inline constexpr std::size_t fewest_to_share_rays = 100;

/// Takes out the cells that no game camera sees.
std::vector<HiddenCell> take_hidden_cells(Frame& frame, const PosedCover& posed, std::vector<Cell>& cells);

/// A cell is judged at its middle, so one that reaches past a rim would count bare skin.
void trim_at_edges(Frame& frame, const PosedCover& posed, std::vector<Cell>& cells);

}  // namespace fitgate
