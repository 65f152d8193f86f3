#pragma once

#include "qa/command/feature.h"
#include "qa/takes/gates/curve_diff.h"
#include "qa/takes/gates/intake.h"
#include "qa/takes/gates/loop_seam.h"
#include "qa/takes/gates/motion.h"

namespace fitgate {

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

/// Each file is retargeted afresh, and goes through `motion` and, against its known-good clip, `curve-diff`.
void add_take_subjects(const SuiteEntry& entry);

inline Feature takes_feature() {
    return {"Takes and clips",
            {convert_command(), validate_command(), verify_target_command(), retarget_command(), suggest_map_command(),
             pingpong_command(), loop_qc_command(), loop_fix_command(), curve_diff_command(), rename_command(),
             profile_command(), export_checklist_command()},
            {{}, {&intake_gate, &motion_gate, &loop_seam_gate, &curve_diff_gate}},
            {{"takes", add_take_subjects}}};
}

}  // namespace fitgate
