#include "qa/cli/commands.h"

namespace fitgate {

std::vector<Command> all_commands() {
    return {
        // Checking files.
        inspect_command(),

        // The generator.

        // Takes.
    };
}

}  // namespace fitgate
