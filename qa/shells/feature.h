#pragma once

#include "qa/command/feature.h"

namespace fitgate {

Command segment_command();

inline Feature shells_feature() {
    return {"Catalogues", {segment_command()}};
}

}  // namespace fitgate
