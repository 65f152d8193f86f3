#include "qa/command/terminal.h"

#include <cstdlib>
#include <iostream>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "qa/io/platform.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

bool is_set(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0';
}

bool goes_to_terminal(const std::ostream& stream) {
    return (&stream == &std::cout && is_terminal(stdout)) || (&stream == &std::cerr && is_terminal(stderr));
}

}  // namespace

std::string coloured(std::string_view text, const std::ostream& stream) {
    if (is_set("NO_COLOR") || !goes_to_terminal(stream)) return std::string(text);
    constexpr int red = 31;
    constexpr int green = 32;
    constexpr int yellow = 33;
    static const std::map<std::string, int> colours{{"fail", red},    {"error", red},  {"new", red},
                                                    {"worse", red},   {"moved", red},  {"pass", green},
                                                    {"fixed", green}, {"warn", yellow}};
    const auto colour = colours.find(to_lower(text.substr(0, text.find_first_of(" :"))));
    return colour == colours.end() ? std::string(text) : fmt::format("\033[{}m{}\033[0m", colour->second, text);
}

std::string progress_line(std::size_t done, std::size_t all, double seconds_left) {
    constexpr std::size_t width = 20;
    const auto seconds = static_cast<long>(seconds_left);
    return fmt::format("[{:-<{}}] {:3}%  {}/{}  {}:{:02} left", std::string(width * done / all, '#'), width,
                       100 * done / all, done, all, seconds / 60, seconds % 60);
}

// Some CI servers give a job a terminal, and keep every redraw in its log.
ProgressBar::ProgressBar(std::ostream& stream) : stream_(stream), redraws_(goes_to_terminal(stream) && !is_set("CI")) {}

void ProgressBar::skip_to(std::size_t done) {
    work_start_ = Clock::now();
    skipped_ = done;
}

void ProgressBar::erase() {
    if (is_drawn_) stream_ << "\r\033[K" << std::flush;
    is_drawn_ = false;
}

void ProgressBar::show(std::size_t done, std::size_t all) {
    if (done >= all) return erase();
    const Clock::time_point now = Clock::now();
    if (done <= skipped_ || now - last_shown_ < std::chrono::milliseconds(redraws_ ? 200 : 30'000)) return;
    last_shown_ = now;
    const double seconds_each =
        std::chrono::duration<double>(now - work_start_).count() / static_cast<double>(done - skipped_);
    const std::string line = progress_line(done, all, seconds_each * static_cast<double>(all - done));
    stream_ << (redraws_ ? "\r" + line + "\033[K" : line + "\n") << std::flush;
    is_drawn_ = redraws_;
}

std::function<void()> ProgressBar::counter(std::size_t all) {
    return [this, all, done = std::make_shared<std::size_t>(0)] { show(++*done, all); };
}

}  // namespace fitgate
