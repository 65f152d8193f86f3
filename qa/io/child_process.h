#pragma once

#include <optional>
#include <vector>

#include "qa/io/files.h"

namespace fitgate {

struct ProcessCaps {
    std::uint64_t processor_ms;
    std::uint64_t memory_mib;
};

struct ChildOutcome {
    enum class End { finished, out_of_time, out_of_memory, crashed };

    End end = End::finished;
    std::string output;
};

/// Runs a program to its end, and keeps its standard output. Empty on Windows. Throws `EnvironmentError`.
std::optional<ChildOutcome> run_child(const Path& program, std::vector<std::string> arguments);

/// For that program to call. From then on, going past a cap ends it in a way that `run_child` tells from a crash.
void cap_this_process(const ProcessCaps& caps);

}  // namespace fitgate
