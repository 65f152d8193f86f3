#pragma once

#include "qa/command/feature.h"

namespace fitgate {

Command check_command();
Command inspect_command();
Command pose_command();
Command explain_command();
Command paths_command();
Command run_command();
Command merge_command();
Command accept_command();
Command export_command();
Command init_command();

}  // namespace fitgate
