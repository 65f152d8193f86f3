#pragma once

#include "gates/frame_gate.h"

namespace fitgate {

extern const FrameGate poke_gate;
extern const FrameGate chromakey_gate;
extern const FrameGate fit_gate;
extern const FrameGate layer_gate;
extern const FrameGate cull_gate;
extern const FrameGate pose_gate;
extern const FrameGate seam_gate;
extern const FrameGate retrofit_gate;
extern const FrameGate skin_gate;

}  // namespace fitgate
