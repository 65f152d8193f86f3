#pragma once

#include "qa/armor/draft/draft.h"

namespace fitgate::armor {

/// How a drafted piece, or a whole suit, sits at rest.
struct FitFigures {
    std::size_t triangles = 0;
    float area_m2 = 0;
    float stand_off_m = 0;  ///< The mean distance to the skin, by area.
    /// Between the slot's axis and the nearest wall, the wearer included. Of a uniform piece, its own volume.
    float litres = 0;
};

/// One for each placement; `parts` are their drafts.
std::vector<FitFigures> measure_pieces(const Character& body, std::span<const Slot> slots,
                                       std::span<const Placement> placements, std::span<const Part> parts);

FitFigures total_of(std::span<const FitFigures> pieces);

}  // namespace fitgate::armor
