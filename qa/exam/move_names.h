#pragma once

#include "qa/exam/playlist.h"

namespace fitgate {

/// In the range-of-motion clip, adds to each message the move in which its fault starts, and that in which it is worst.
void name_moves(const Playback& playback, CaseResult& result);

}  // namespace fitgate
