#pragma once

#include "qa/cli/command.h"

namespace fitgate {

// Checking files.
Command check_command();
Command inspect_command();
Command pose_command();
Command explain_command();
Command paths_command();

// Suites.
Command run_command();
Command merge_command();
Command accept_command();
Command export_command();
Command init_command();

// The generator.
Command build_command();
Command knobs_command();
Command contact_sheet_command();

// Armour.
Command armor_command();
Command range_command();

// Rigging.
Command autoskin_command();
Command attach_command();

// Catalogues.
Command catalogue_command();
Command lookbook_command();
Command assemble_command();
Command segment_command();
Command shell_garment_command();
Command example_catalogue_command();

// Repairs.
Command fix_command();
Command refit_command();

// Takes.
Command convert_command();
Command validate_command();
Command verify_target_command();
Command retarget_command();
Command suggest_map_command();
Command pingpong_command();
Command loop_qc_command();
Command loop_fix_command();
Command curve_diff_command();
Command rename_command();
Command profile_command();
Command export_checklist_command();

}  // namespace fitgate
