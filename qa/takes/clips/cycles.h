#pragma once

#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {

/// Both ends are part of it.
struct FrameRange {
    int first = 0;
    int last = 0;
};

/// The stretch of 0.4 to 6 s whose two ends are most alike in pose and velocity, beside how far it strays between them.
/// Of two that are nearly as good, it takes the shorter. There is none if no pose comes round again.
std::optional<FrameRange> find_cycle(const Skeleton& skeleton, const BakedClip& clip);

}  // namespace fitgate
