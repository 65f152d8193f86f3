#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <string>

namespace fitgate {

/// `text` in the colour that its first word calls for (red for "fail", and so on), if the stream is a terminal and
/// `NO_COLOR` is not set.
std::string coloured(std::string_view text, const std::ostream& stream);

/// A bar with the time left: redrawn in place on a terminal, and a plain line every half minute in a log or in CI.
class ProgressBar {
public:
    explicit ProgressBar(std::ostream& stream);
    ~ProgressBar() { erase(); }

    /// Work that was found done, as in a cache, says nothing of the pace of the rest.
    void skip_to(std::size_t done);
    void show(std::size_t done, std::size_t all);

    /// A function to call as each of `all` steps is done.
    std::function<void()> counter(std::size_t all);

private:
    using Clock = std::chrono::steady_clock;

    void erase();

    std::ostream& stream_;
    bool redraws_;
    bool is_drawn_ = false;
    Clock::time_point last_shown_ = Clock::now();
    Clock::time_point work_start_ = Clock::now();
    std::size_t skipped_ = 0;
};

/// Such as "[#####---------------]  25%  880/3520  12:30 left".
std::string progress_line(std::size_t done, std::size_t all, double seconds_left);

}  // namespace fitgate
