#pragma once

#include "qa/exam/check.h"

namespace fitgate {

/// How files become a subject, so that edited copies of them can be examined in just the same way.
struct OutfitRecipe {
    std::vector<std::string> files;
    /// Takes one asset for each file, and wears no mask.
    std::function<Outfit(std::span<const Asset>)> assemble;
    /// May add notes to the outfit.
    std::function<std::vector<Playback>(Outfit&)> play;
    ExamPlan plan;
    bool wears_masks = true;  ///< False where skin is hidden by other means.

    /// With its masks worn, and its clips.
    DressedSubject subject_of(std::span<const Asset> assets) const;
};

}  // namespace fitgate
