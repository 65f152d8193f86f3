#pragma once

#include "qa/judge/standing.h"

namespace fitgate {

/// Gives a standing to each `fresh` finding that lies where any of `rows` does, by their footprints. Findings that
/// share a row are weighed together, so a fault may split, merge or change bone and stay known.
void match_by_place(const CaseResult& result, std::span<const KnownFault* const> rows, double tolerance,
                    std::span<Comparison> comparisons);

}  // namespace fitgate
