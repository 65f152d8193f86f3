#pragma once

#include "qa/command/command.h"
#include "qa/suite/run_suite.h"

namespace fitgate {

/// The flags of every command that runs a suite.
struct SuiteArguments {
    void declare(Arguments& arguments);

    /// Lists or runs the suite, and returns the exit code. `on_finish` is called before the verdict is printed.
    int run(const Path& suite_path, const Console& console,
            const std::function<void(const RunRecord&)>& on_finish = {}) const;

    const Registry* registry = nullptr;
    bool list = false;
    std::vector<std::string> filters;
    std::string shard;
    bool no_cache = false;
    std::string cache = ".cache/fitgate";
    int jobs = 0;
    bool no_images = false;
    int most_images = 60;
    std::string out = "reports";
};

}  // namespace fitgate
