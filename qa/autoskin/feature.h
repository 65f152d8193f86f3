#pragma once

#include "qa/command/feature.h"

namespace fitgate {

Command autoskin_command();

inline Feature autoskin_feature() {
    return {"Rig and equip", {autoskin_command()}};
}

}  // namespace fitgate
