#pragma once

#include "qa/repair/mend/cloth.h"

namespace fitgate::repair {

/// Gives the parts that `is_chosen` marks the weights of the skin under them, four to a vertex. The share of a bone
/// that moves no skin, such as a skirt's own, is kept. A bone that a part's mesh lacks gives way to its parent.
void transfer_weights(Character& character, const Cloth& cloth, const WholeSkin& skin,
                      const std::vector<bool>& is_chosen);

/// Makes `outer` move as `inner` does around some faces of that, fading out over a hand's breadth.
void match_weights(Character& character, const Cloth& cloth, const WholeSkin& skin, PartIndex outer, PartIndex inner,
                   std::span<const std::uint32_t> faces);

}  // namespace fitgate::repair
