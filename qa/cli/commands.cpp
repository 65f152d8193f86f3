#include "qa/cli/commands.h"

namespace fitgate {

std::vector<Command> all_commands() {
    return {
        // Checking files.
        check_command(), inspect_command(), pose_command(),

        // The generator.
        build_command(), knobs_command(), contact_sheet_command(),

        // Takes.
    };
}

}  // namespace fitgate
