#pragma once

#include <functional>

namespace fitgate {

/// Calls `work(index)` for each index below `count`, on all threads. If several throw, the exception of the lowest
/// index is the one that is passed on, so that errors do not depend on timing.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace fitgate
