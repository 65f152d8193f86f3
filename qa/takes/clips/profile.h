#pragma once

#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {

struct RegionEnergy {
    std::string region;
    float speed_deg_per_s = 0;  ///< Root mean square over its bones and the frames.
};

struct ClipProfile {
    int frames = 0;
    float length_s = 0;
    float fps = 0;
    /// How often the pose comes round; 0 if it does not.
    float cycles_per_min = 0;
    std::vector<RegionEnergy> energy;
    float travel_m = 0;  ///< Of the hips over the ground, from the first frame to the last.
    float path_m = 0;    ///< The same, along the way that they take.
    float rise_m = 0;    ///< From the hips' lowest to their highest.
};

/// Regions are found by the canonical rig's bone names; on another rig there is one, "body".
ClipProfile profile_clip(const Skeleton& skeleton, const BakedClip& clip);

}  // namespace fitgate
