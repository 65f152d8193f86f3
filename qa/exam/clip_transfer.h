#pragma once

#include "qa/exam/playlist.h"

namespace fitgate {

struct TransferredClip {
    Clip clip;  ///< On the character's skeleton, without morph tracks.
    bool is_retargeted = false;
    std::string obstacle;  ///< Why it could not be retargeted, should its tracks turn out not to fit.
};

/// Tracks play as they are where the two rigs agree in names and axes, or where one is no humanoid. Otherwise the clip
/// is retargeted, and a note says so.
TransferredClip transfer_clip(const Character& character, const ClipFile& file, const Clip& clip,
                              const PlayOptions& options, std::vector<std::string>& notes);

}  // namespace fitgate
