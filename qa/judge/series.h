#pragma once

#include <string>
#include <vector>

namespace fitgate {

/// One figure of a fault through its clip.
struct Series {
    std::string figure;
    std::vector<float> times_s;
    std::vector<float> values;
};

}  // namespace fitgate
