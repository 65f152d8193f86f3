#pragma once

#include "qa/outfit/hide_masks.h"
#include "qa/repair/mend/sightlines.h"

namespace fitgate::repair {

struct HideRules {
    float margin_m = 0.01F;  ///< What is this near to a face that shows stays, for the poses that were not played.
    /// Where no cloth will be pushed over what is left of it, a patch that pokes through goes whole or not at all.
    bool keeps_patches_whole = false;
};

/// The watched faces that can go without a hole: those under the garment that never show, or only by poking through it.
HiddenFaces find_hidden_faces(const Fitting& fitting, const Watch& watch, const HideRules& rules);

}  // namespace fitgate::repair
