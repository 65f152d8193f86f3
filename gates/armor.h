#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate armor_gate;

}  // namespace fitgate
