#include "qa/geometry/parallel.h"

#include <vector>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace fitgate {

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::vector<std::exception_ptr> failures(count);
    const auto try_work = [&](std::size_t index) {
        try {
            // A thread that waits inside one piece of work must not start another, which may share its scratch space.
            tbb::this_task_arena::isolate([&] { work(index); });
        } catch (...) {
            failures[index] = std::current_exception();
        }
    };
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, try_work); });
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

JobLimit::JobLimit(int jobs) {
    if (jobs > 0) control_ = std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, jobs);
}

}  // namespace fitgate
