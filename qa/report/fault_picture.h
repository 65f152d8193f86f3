#pragma once

#include "gates/frame_gate.h"
#include "qa/model/image.h"

namespace fitgate {

/// The whole figure beside a close-up, from the side that shows the fault best. The frame must be posed as the
/// finding's worst, and `reading` be what its gate measures there, with marks.
Image draw_fault(Frame& frame, const Reading& reading, const Finding& finding, std::string_view clip);

}  // namespace fitgate
