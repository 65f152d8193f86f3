#pragma once

#include "qa/takes/clips/loops.h"

namespace fitgate {

/// What closing a loop did to it, and what it made worse: a sentence or two.
std::string repair_cost_text(const Skeleton& skeleton, const ClosedLoop& loop);

}  // namespace fitgate
