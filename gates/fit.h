#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate fit_gate;

}  // namespace fitgate
