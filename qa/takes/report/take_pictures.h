#pragma once

#include "qa/motion/humanoid/source_motion.h"
#include "qa/takes/gates/loop_seam.h"

namespace fitgate {

// These are SVG, since loading the PNG codec takes longer than converting a take.

/// Evenly spaced frames as stick figures, the source beside the result, from the front and from the side.
std::string film_strip_svg(const SourceMotion& source, const Skeleton& target, const BakedClip& result);

/// For each of the worst bones, the size of its steps up to the seam, across it, and on from it.
std::string seam_plot_svg(const SeamReading& reading);

}  // namespace fitgate
