#include "qa/io/interruption.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <random>
#include <thread>

#include <fmt/format.h>

#include "qa/io/platform.h"

namespace fitgate {
namespace {

constexpr int program_is_ending = -1'000'000;

std::atomic<int> uninterrupted_count = 0;
std::atomic<int> pending_signal = 0;

// The list changes only within an `Uninterrupted`, so whoever ends the program can walk it without the lock.
std::mutex temporary_names_mutex;
TemporaryName* first_temporary_name = nullptr;

/// Random, because two runs may write into one folder.
const std::string& own_temporary_prefix() {
    static const std::string prefix = fmt::format(".fitgate-{:08x}-", std::random_device{}());
    return prefix;
}

void end_if_interrupted_and_idle() {
    int idle = 0;
    if (pending_signal == 0 || !uninterrupted_count.compare_exchange_strong(idle, program_is_ending)) return;
    TemporaryName::remove_all_files();
    std::signal(pending_signal, SIG_DFL);
    std::raise(pending_signal);
}

void on_interruption(int signal) {
    pending_signal = signal;
    end_if_interrupted_and_idle();
}

void handle_unless_ignored(int signal) {
    // `nohup` and a shell's background jobs ignore some of these on purpose.
    if (std::signal(signal, on_interruption) == SIG_IGN) std::signal(signal, SIG_IGN);
}

}  // namespace

void handle_interruptions() {
    handle_unless_ignored(SIGINT);
    handle_unless_ignored(SIGTERM);
#ifdef SIGHUP
    handle_unless_ignored(SIGHUP);
#endif
}

Uninterrupted::Uninterrupted() {
    if (uninterrupted_count++ >= 0) return;
    // Another thread is ending the program. The first process of a container outlives its own signal.
    std::this_thread::sleep_for(std::chrono::seconds(1));
    std::_Exit(128 + pending_signal);
}

Uninterrupted::~Uninterrupted() {
    --uninterrupted_count;
    end_if_interrupted_and_idle();
}

TemporaryName::TemporaryName(const Path& folder)
    : path_(folder / fmt::format("{}{:08x}.tmp", own_temporary_prefix(), std::random_device{}())),
      text_(path_.string()) {
    const Uninterrupted listing;
    const std::lock_guard lock(temporary_names_mutex);
    next_ = first_temporary_name;
    first_temporary_name = this;
}

TemporaryName::~TemporaryName() {
    const Uninterrupted listing;
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
    const std::lock_guard lock(temporary_names_mutex);
    TemporaryName** link = &first_temporary_name;
    while (*link != this) link = &(*link)->next_;
    *link = next_;
}

bool TemporaryName::is_of_another_run(const Path& file) {
    const std::string name = file.filename().string();
    return name.starts_with(".fitgate-") && name.ends_with(".tmp") && !name.starts_with(own_temporary_prefix());
}

void TemporaryName::remove_all_files() {
    for (const TemporaryName* name = first_temporary_name; name != nullptr; name = name->next_)
        remove_in_signal_handler(name->text_.c_str());
}

}  // namespace fitgate
