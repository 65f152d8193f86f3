#pragma once

#include "gates/custom_gate.h"
#include "gates/gate_list.h"

namespace fitgate {

/// The gate must outlive the result. Throws `std::invalid_argument` if it is incomplete, or its name is taken.
FrameGate to_frame_gate(const CustomGate& gate, const GateList& known);

}  // namespace fitgate
