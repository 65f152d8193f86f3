#pragma once

#include "qa/exam/playlist.h"

namespace fitgate {

/// Where a fault is in cloth or hair that springs carry, makes its remedy name the collider or the chain to change.
void advise_on_springs(const Character& character, const Playback& playback, CaseResult& result);

}  // namespace fitgate
