#include "qa/suite/in_order.h"

#include <atomic>

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace fitgate {

void for_each_in_order(std::size_t count, const std::function<OrderedStep(std::size_t)>& work) {
    // No exception may reach TBB: it would cancel the loops inside the other pieces, which would go on with half
    // their results.
    std::exception_ptr failure;
    std::atomic<bool> has_failed = false;
    std::size_t next = 0;
    const auto take_index = [&](tbb::flow_control& control) {
        if (next == count || has_failed) control.stop();
        return next++;
    };
    const auto do_work = [&](std::size_t index) -> OrderedStep {
        try {
            // A thread that waits inside one piece of work must not start another, which may share its scratch space.
            return has_failed ? OrderedStep() : tbb::this_task_arena::isolate([&] { return work(index); });
        } catch (...) {
            return [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
        }
    };
    const auto take_step = [&](const OrderedStep& step) {
        try {
            if (!has_failed) step();
        } catch (...) {
            failure = std::current_exception();
            has_failed = true;
        }
    };
    tbb::parallel_pipeline(4 * tbb::this_task_arena::max_concurrency(),
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, take_index) &
                               tbb::make_filter<std::size_t, OrderedStep>(tbb::filter_mode::parallel, do_work) &
                               tbb::make_filter<OrderedStep, void>(tbb::filter_mode::serial_in_order, take_step));
    if (failure) std::rethrow_exception(failure);
}

}  // namespace fitgate
