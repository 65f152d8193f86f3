#pragma once

#include <functional>
#include <memory>

namespace fitgate {

/// Calls `work(index)` for each index below `count`, on all threads. If several throw, the exception of the lowest
/// index is the one that is passed on, so that errors do not depend on timing.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

/// While this lives, all parallel work in the process, Embree's too, uses at most `jobs` threads. 0 means every core.
class JobLimit {
public:
    explicit JobLimit(int jobs);

private:
    std::shared_ptr<void> control_;
};

}  // namespace fitgate
