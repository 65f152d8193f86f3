#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate chromakey_gate;

}  // namespace fitgate
