#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate pose_gate;

}  // namespace fitgate
