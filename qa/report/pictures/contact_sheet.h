#pragma once

#include <span>

#include "qa/model/character.h"
#include "qa/model/clip.h"
#include "qa/model/image.h"

namespace fitgate {

struct SheetStyle {
    int columns = 11;
    int cell_height_px = 360;
    std::vector<float> azimuths_deg{20};  ///< Each character gets one cell per view; 0 is the front.
    bool heads_only = false;
    /// A clip on `clip_skeleton` that poses everyone, in their own proportions. Without one they stand at rest.
    const Clip* clip = nullptr;
    const Skeleton* clip_skeleton = nullptr;
    float time_s = 0;
};

/// The drawn parts of each character above its name. Whole figures share one scale.
Image contact_sheet(std::span<const Character> characters, const SheetStyle& style = {});

}  // namespace fitgate
