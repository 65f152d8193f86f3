#pragma once

#include "qa/command/feature.h"

namespace fitgate {

Command armor_command();
Command range_command();

extern const FrameGate armor_gate;

inline Feature armor_feature() {
    return {"Rig and equip", {armor_command(), range_command()}, {{&armor_gate}}};
}

}  // namespace fitgate
