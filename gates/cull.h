#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate cull_gate;

}  // namespace fitgate
