#include "qa/cli/sweep_console.h"

#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

#include "qa/io/text.h"

namespace fitgate {

ProgressBar::ProgressBar(std::ostream& stream)
    : stream_(stream), is_terminal_(&stream == &std::cerr && isatty(STDERR_FILENO) != 0) {}

std::string progress_line(std::size_t done, std::size_t all, double seconds_left) {
    constexpr std::size_t width = 20;
    const auto seconds = static_cast<long>(seconds_left);
    return fmt::format("[{:-<{}}] {:3}%  {}/{}  {}:{:02} left", std::string(width * done / all, '#'), width,
                       100 * done / all, done, all, seconds / 60, seconds % 60);
}

void ProgressBar::show(const SweepProgress& progress) {
    const Clock::time_point now = Clock::now();
    if (progress.cases_run == 0) {
        work_start_ = now;
        subjects_before_work_ = progress.subjects_done;
        return;
    }
    const std::size_t left = progress.subjects - progress.subjects_done;
    if (left == 0 && is_drawn_) stream_ << "\r\033[K" << std::flush;
    if (left == 0 || now - last_shown_ < std::chrono::milliseconds(is_terminal_ ? 200 : 30'000)) return;
    last_shown_ = now;
    const double seconds_each = std::chrono::duration<double>(now - work_start_).count() /
                                static_cast<double>(progress.subjects_done - subjects_before_work_);
    const std::string line = progress_line(progress.subjects_done, progress.subjects, seconds_each * left);
    stream_ << (is_terminal_ ? "\r" + line + "\033[K" : line + "\n") << std::flush;
    is_drawn_ = is_terminal_;
}

int conclude_sweep(const SweepRecord& record, const Path& folder, const Console& console) {
    constexpr std::size_t most_printed = 10;
    const Digest& digest = record.digest;
    for (const ErrorGroup& error : std::span(digest.errors).first(std::min(digest.errors.size(), most_printed)))
        console.err << printable(error.first_case + ": " + error.reason) << '\n';
    std::size_t listed = 0;
    for (const SweepCause& cause : digest.causes) {
        if (cause.standing == Standing::none || ++listed > most_printed) continue;
        console.out << fmt::format("{:5}  {}\n", to_string(cause.standing), printable(cause.sentence));
    }
    if (listed > most_printed) console.out << "... and " << listed - most_printed << " more\n";
    console.out << verdict_line(digest) << "\nReport: " << (folder / "index.html").string() << '\n';

    const Status worst = digest.cases.worst();
    // A shard may happen to hold nothing to examine; its merge may not.
    if (worst == Status::error || (worst == Status::skipped && record.heading.shard.empty())) return exit_rejected;
    return worst == Status::fail ? exit_failed : exit_passed;
}

}  // namespace fitgate
