#pragma once

#include "qa/motion/humanoid/source_motion.h"
#include "qa/takes/gates/loop_seam.h"

namespace fitgate {

// These are SVG, since loading the PNG codec takes longer than converting a take.

/// Evenly spaced frames as stick figures, the source beside the result, from the front and from the side.
std::string film_strip_svg(const SourceMotion& source, const Skeleton& target, const BakedClip& result);

/// How high the head of a figure in this pose would be if it stood on the floor. A bind pose may hang in the air.
float head_height_m(const Skeleton& target, std::span<const Placement> placements);

/// For each of the worst bones, the size of its steps up to the seam, across it, and on from it.
std::string seam_plot_svg(const SeamReading& reading);

}  // namespace fitgate
