#include "qa/run/workers.h"

#include <oneapi/tbb/global_control.h>

namespace fitgate {

JobLimit::JobLimit(int jobs) {
    if (jobs > 0) control_ = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, jobs);
}

}  // namespace fitgate
