#pragma once

#include "qa/analysis/joins/attachment.h"

namespace fitgate {

// Ways in which a whole garment is put on wrongly, though it crosses nothing. Both are judged at rest.

struct StraySleeve {
    Region cloth;
    BoneIndex bone;
    float distance_m;                 ///< From the middle of the sleeve to its bone.
    BoneIndex lies_around = no_bone;  ///< Another limb, if it is worn on that one.
};

/// Sleeves and trouser legs that bend with a limb, but lie beside it.
std::vector<StraySleeve> find_stray_sleeves(const Fitting& fitting);

/// For each part that has much of it, the surface that a camera would see if its one-sided material faced outwards.
std::vector<Region> find_unseen_sides(Frame& at_rest);

}  // namespace fitgate
