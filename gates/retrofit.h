#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate retrofit_gate;

}  // namespace fitgate
