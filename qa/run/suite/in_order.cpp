#include "qa/run/suite/in_order.h"

#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

namespace fitgate {

void for_each_in_order(std::size_t count, const std::function<OrderedStep(std::size_t)>& work) {
    std::size_t next = 0;
    const auto take_index = [&](tbb::flow_control& control) {
        if (next == count) control.stop();
        return next++;
    };
    // A thread that waits inside one piece of work must not start another, which may share its scratch space.
    const auto do_work = [&](std::size_t index) { return tbb::this_task_arena::isolate([&] { return work(index); }); };
    tbb::parallel_pipeline(4 * tbb::this_task_arena::max_concurrency(),
                           tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, take_index) &
                               tbb::make_filter<std::size_t, OrderedStep>(tbb::filter_mode::parallel, do_work) &
                               tbb::make_filter<OrderedStep, void>(tbb::filter_mode::serial_in_order,
                                                                   [](const OrderedStep& step) { step(); }));
}

}  // namespace fitgate
