#pragma once

#include "qa/command/feature.h"

namespace fitgate {

Command fix_command();
Command refit_command();

inline Feature repair_feature() {
    return {"Repair", {fix_command(), refit_command()}};
}

}  // namespace fitgate
