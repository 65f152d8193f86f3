#pragma once

#include "qa/analysis/patches/posed_cover.h"

namespace fitgate {

/// Drops the cells that no game camera sees, and returns their area.
float drop_hidden_cells(Frame& frame, const PosedCover& posed, std::vector<Cell>& cells);

/// A cell is judged at its middle, so one that reaches past a rim would count bare skin.
void trim_at_edges(Frame& frame, const PosedCover& posed, std::vector<Cell>& cells);

}  // namespace fitgate
