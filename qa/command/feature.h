#pragma once

#include "qa/command/command.h"
#include "qa/suite/suite.h"

namespace fitgate {

/// All that a folder adds to the program.
struct Feature {
    std::string job;  ///< Its commands' heading in `--help`, which features may share.
    std::vector<Command> commands;
    GateList gates;
    std::vector<SubjectKind> kinds;
};

}  // namespace fitgate
