#pragma once

#include "qa/judge/series.h"

namespace fitgate {

/// What lets a reviewer see one finding. Any of it may be empty.
struct Evidence {
    std::string png;
    std::string glb;  ///< The subject and its clip, with the fault in vertex colours.
    Series series;
};

}  // namespace fitgate
