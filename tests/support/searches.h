#pragma once

#include "qa/exam/exam.h"

namespace fitgate::testing {

// The fast paths of the patch search, against the slow ones.

struct PatchTotals {
    float area_mm2 = 0;
    float depth_mm = 0;
};

PatchTotals totals_of(const FramePatches& found);

FramePatches find_patches_exhaustively(Frame& frame);

/// Returns the area that the exhaustive search found, in mm².
float expect_quick_search_to_find_all(Frame& frame);

/// Plays the clips as usual and with every frame in full. Returns how many warnings and failures were compared.
std::size_t expect_kept_answers_to_change_nothing(const Exam& exam, std::vector<Playback> playlist);

}  // namespace fitgate::testing
