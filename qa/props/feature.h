#pragma once

#include "qa/command/feature.h"

namespace fitgate {

Command attach_command();

extern const FrameGate prop_gate;

inline Feature props_feature() {
    return {"Rig and equip", {attach_command()}, {{&prop_gate}}};
}

}  // namespace fitgate
