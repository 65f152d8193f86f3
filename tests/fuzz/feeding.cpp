#include "tests/fuzz/feeding.h"

#include <iostream>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "qa/model/error.h"
#include "tests/fuzz/damage.h"
#include "tests/support/harness.h"
#include "tests/support/long_runs.h"

namespace fitgate::testing {
namespace {

enum FuzzOutcome { fuzz_read = 10, fuzz_refused };

/// In a process of its own, so that a crash or a hang is one failure with its file.
int feed_reader(const FuzzedReader& read, const std::string& file) {
    if (const pid_t child = fork(); child != 0) {
        constexpr long most_memory_kib = 1 << 20;
        int status = 0;
        rusage usage{};
        rusage own{};
        wait4(child, &status, 0, &usage);
        getrusage(RUSAGE_SELF, &own);
        return usage.ru_maxrss > own.ru_maxrss + most_memory_kib ? -1
               : WIFEXITED(status)                               ? WEXITSTATUS(status)
                                                                 : 128 + WTERMSIG(status);
    }
    constexpr rlimit cpu_s{20, 20};
    setrlimit(RLIMIT_CPU, &cpu_s);
    // A deadlock takes no processor time.
    alarm(10 * cpu_s.rlim_cur);
    try {
        read(file);
        _exit(fuzz_read);
    } catch (const InputError&) {
        _exit(fuzz_refused);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        _exit(1);
    }
}

}  // namespace

void fuzz_reader(const std::string& name, const std::string& sound, const FuzzedReader& read) {
    const ScratchFolder folder;
    folder.write("monk.json", read_file("fixtures/cast/monk.json"));
    ASSERT_EQ(feed_reader(read, folder.write(name, sound)), fuzz_read);
    const int first = number_from_environment("FITGATE_FUZZ_SEED", 1);
    const int rounds = number_from_environment("FITGATE_FUZZ_ROUNDS", 30);
    std::map<int, int> counts;
    for (int seed = first; seed < first + rounds; ++seed) {
        std::mt19937 random(seed);
        const std::string bytes = damaged(sound, random);
        const int outcome = feed_reader(read, folder.write(name, bytes));
        ++counts[outcome];
        if (outcome == fuzz_read || outcome == fuzz_refused) continue;
        const Path kept = std::filesystem::temp_directory_path() / fmt::format("fitgate-fuzz-{}-{}", seed, name);
        write_atomically(kept, bytes);
        ADD_FAILURE() << kept << (outcome < 0 ? " took over 1 GiB" : " ended with " + std::to_string(outcome));
    }
    std::cout << fmt::format("{}: {} read, {} refused\n", name, counts[fuzz_read], counts[fuzz_refused]);
}

}  // namespace fitgate::testing
