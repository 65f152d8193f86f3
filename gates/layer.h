#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate layer_gate;

}  // namespace fitgate
