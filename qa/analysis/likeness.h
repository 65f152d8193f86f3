#pragma once

#include "qa/model/character.h"

namespace fitgate {

/// Whether the two give the same bits in every pose.
bool is_same_skeleton(const Skeleton& a, const Skeleton& b);

/// Whether the two agree in all that a `Fitting` and a `Frame` read. Colours and materials may differ.
bool is_same_part(const Part& a, const Part& b);

}  // namespace fitgate
