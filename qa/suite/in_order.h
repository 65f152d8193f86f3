#pragma once

#include <functional>

namespace fitgate {

/// The part of a piece of work that must not run beside another's.
using OrderedStep = std::function<void()>;

/// Calls `work(index)` for each index below `count` on all threads, and then the steps that they return one at a
/// time, in order. Only a few are ever waiting, so memory does not grow with `count`. The first exception ends it.
void for_each_in_order(std::size_t count, const std::function<OrderedStep(std::size_t)>& work);

}  // namespace fitgate
