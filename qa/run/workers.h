#pragma once

#include <memory>

#include "qa/geometry/parallel.h"

namespace fitgate {

/// While this lives, all parallel work in the process, Embree's too, uses at most `jobs` threads. 0 means every core.
class JobLimit {
public:
    explicit JobLimit(int jobs);

private:
    std::shared_ptr<void> control_;
};

}  // namespace fitgate
