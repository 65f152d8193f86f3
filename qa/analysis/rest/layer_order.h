#pragma once

#include "qa/analysis/rest/cover.h"

namespace fitgate {

bool is_order_declared(const Part& a, const Part& b);

/// How two garments lie over each other. Declared layers hold everywhere. Otherwise each place where the two overlap
/// has its own order: a shirt may be in its trousers at the front and out at the back. There is one cover for each
/// order that occurs.
std::vector<Cover> covers_in_order(const Character& character, std::span<const Surface> surfaces, PartIndex earlier,
                                   PartIndex later);

}  // namespace fitgate
