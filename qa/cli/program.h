#pragma once

#include "gates/custom_gate.h"

#ifndef FITGATE_HOME
#define FITGATE_HOME ""
#endif

namespace fitgate {

/// What the program that links fitgate was compiled with. Leave it at its defaults.
struct CallerBuild {
    const char* home = FITGATE_HOME;
    std::size_t joint_alignment = alignof(Joint);
};

/// All of `main`: runs fitgate's command line, with these gates after its own, and returns the exit code.
int run_program(int argc, char** argv, std::span<const CustomGate> gates = {}, const CallerBuild& caller = {});

}  // namespace fitgate
