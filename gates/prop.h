#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate prop_gate;

}  // namespace fitgate
