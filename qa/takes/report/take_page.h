#pragma once

#include "qa/motion/humanoid/source_motion.h"
#include "qa/takes/report/take_record.h"

namespace fitgate {

// `Pack` and `Motion` in qa/report/board/types.d.ts describe what these hold.

/// The text of `<id>-<date>.html`, on which each take plays.
std::string take_page(const PackRecord& pack);

/// The file that the page loads to play one take.
std::string motion_script(const SourceMotion& source, const Skeleton& target, const BakedClip& result, float ease_s);

}  // namespace fitgate
