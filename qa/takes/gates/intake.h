#pragma once

#include "gates/gate.h"

namespace fitgate {

/// Only the description: its rules read files, so they are in `qa/run/takes`.
extern const GateInfo intake_gate;

}  // namespace fitgate
