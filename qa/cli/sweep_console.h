#pragma once

#include <chrono>

#include "qa/cli/command.h"
#include "qa/run/suite/sweep.h"

namespace fitgate {

/// A bar with the time left: redrawn in place on a terminal, and a line every half minute in a log.
class ProgressBar {
public:
    explicit ProgressBar(std::ostream& stream);

    void show(const SweepProgress& progress);

private:
    using Clock = std::chrono::steady_clock;

    std::ostream& stream_;
    bool is_terminal_;
    bool is_drawn_ = false;
    Clock::time_point last_shown_ = Clock::now();
    // Subjects that a resumed run finds in the cache say nothing of the pace of the rest.
    Clock::time_point work_start_ = Clock::now();
    std::size_t subjects_before_work_ = 0;
};

/// Such as "[#####---------------]  25%  880/3520  12:30 left".
std::string progress_line(std::size_t done, std::size_t all, double seconds_left);

/// Prints the causes and the verdict, and returns the exit code.
int conclude_sweep(const SweepRecord& record, const Path& folder, const Console& console);

}  // namespace fitgate
