#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate poke_gate;

}  // namespace fitgate
