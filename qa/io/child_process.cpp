#include "qa/io/child_process.h"

#ifdef _WIN32

std::optional<fitgate::ChildOutcome> fitgate::run_child(const Path&, std::vector<std::string>) {
    return std::nullopt;
}

void fitgate::cap_this_process(const ProcessCaps&) {}

#else

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <new>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "qa/model/error.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace fitgate {
namespace {

constexpr int exit_out_of_memory = 77;

/// Returns the child, and the descriptor from which its output is read.
std::pair<pid_t, int> start_child(std::vector<std::string> words) {
    std::vector<char*> pointers(words.size() + 1, nullptr);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    const auto failure = [&](int error) {
        return EnvironmentError(words[0] + ": cannot run it (" + std::generic_category().message(error) +
                                ").\nBuild or install fitgate again.");
    };

    // Another thread's child would inherit this pipe, and hold it open.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw failure(errno);
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int error = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error == 0) return {child, ends[0]};
    close(ends[0]);
    throw failure(error);
}

}  // namespace

std::optional<ChildOutcome> run_child(const Path& program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program.string());
    const auto [child, output] = start_child(std::move(arguments));
    ChildOutcome outcome;
    std::vector<char> piece(std::size_t{1} << 16U);
    for (ssize_t size = 1; size > 0 || (size < 0 && errno == EINTR);) {
        size = read(output, piece.data(), piece.size());
        if (size > 0) outcome.output.append(piece.data(), size);
    }
    close(output);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;

    using End = ChildOutcome::End;
    if (WIFSIGNALED(status)) {
        outcome.end = WTERMSIG(status) == SIGPROF ? End::out_of_time : End::crashed;
    } else if (WEXITSTATUS(status) != 0) {
        outcome.end = WEXITSTATUS(status) == exit_out_of_memory ? End::out_of_memory : End::crashed;
    }
    return outcome;
}

void cap_this_process(const ProcessCaps& caps) {
    constexpr rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    // Libraries catch `bad_alloc`, and call the file damaged.
    std::set_new_handler([] { _exit(exit_out_of_memory); });
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    const rlimit memory{caps.memory_mib << 20U, caps.memory_mib << 20U};
    setrlimit(RLIMIT_DATA, &memory);
#endif
    // Processor time, so that a busy machine refuses no sound file.
    itimerval timer{};
    timer.it_value.tv_sec = static_cast<time_t>(caps.processor_ms / 1000);
    timer.it_value.tv_usec = static_cast<suseconds_t>(caps.processor_ms % 1000 * 1000);
    setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace fitgate

#endif
