#include "qa/cli/program.h"

#include <iostream>

#include "qa/cli/command_line.h"
#include "qa/io/crash_blame.h"
#include "qa/io/installation.h"
#include "qa/io/interruption.h"
#include "qa/io/platform.h"

namespace fitgate {

int run_program(int argc, char** argv, std::span<const CustomGate> gates, const CallerBuild& caller) {
    keep_freed_memory();
    if (caller.joint_alignment != alignof(Joint)) {
        std::cerr << "This program and fitgate lay out Eigen's types differently.\nCompile it with "
                     "-DEIGEN_MAX_ALIGN_BYTES="
                  << alignof(Joint) << ".\n";
        return exit_broken;
    }
    handle_interruptions();
    handle_reader_crashes(exit_rejected);
    set_fallback_home(caller.home);
    try {
        const int code = run_command_line({argv + std::min(argc, 1), argv + argc}, {std::cout, std::cerr}, gates);
        if (std::cout.flush()) return code;
        std::cerr << "Cannot write to standard output.\nCheck the free space.\n";
    } catch (const std::invalid_argument& mistake) {
        std::cerr << "This program is faulty: " << mistake.what() << ".\n";
    }
    return exit_broken;
}

}  // namespace fitgate
