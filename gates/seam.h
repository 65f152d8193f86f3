#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate seam_gate;

}  // namespace fitgate
