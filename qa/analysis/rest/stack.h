#pragma once

#include <set>

#include "qa/analysis/rest/cover.h"

namespace fitgate {

/// A stack with more garments than this is not examined pair by pair.
inline constexpr std::size_t most_paired_layers = 6;

/// The pairs of parts, lower index first, that meet only in deep stacks and have other garments between them there.
/// What comes through such a garment has come through those first, so the pair would tell nothing new. The skin stays
/// paired with the outermost garment, through which a player would see it.
std::set<std::pair<PartIndex, PartIndex>> find_shielded_pairs(std::span<const Surface> surfaces,
                                                              std::span<const Cover* const> skin_covers);

}  // namespace fitgate
