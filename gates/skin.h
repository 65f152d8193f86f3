#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate skin_gate;

}  // namespace fitgate
