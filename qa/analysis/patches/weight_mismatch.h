#pragma once

#include "qa/analysis/patches/patch.h"
#include "qa/analysis/rest/fitting.h"

namespace fitgate {

struct WeightMismatch {
    BoneIndex bone = no_bone;  ///< `no_bone` where the two agree well enough to move together.
    float share = 0;           ///< How much of the weight the two give to different bones, from 0 to 1.
};

/// Compares the weights of a patch with those of the cloth that is over it at rest. The bone to blame is one that the
/// garment follows and the patch does not, such as the other leg; else the one that the garment neglects most.
WeightMismatch find_weight_mismatch(const Fitting& fitting, const Patch& patch);

}  // namespace fitgate
