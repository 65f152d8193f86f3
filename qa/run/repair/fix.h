#pragma once

#include "qa/report/repair/repair_record.h"
#include "qa/run/check.h"
#include "qa/tailor/repair/mend.h"

namespace fitgate {

struct FixRequest {
    Wardrobe wardrobe;
    repair::Remedies remedies;
    ExamPlan plan;  ///< Run before and after. It must hold `poke`.
    bool has_pictures = true;
    Path folder;
    /// The flags that make `check` read the files as they are read here, but for `--clips`.
    std::vector<std::string> check_flags;
};

/// Checks the files, writes a repaired copy of each into the folder, checks those, and writes the reports.
/// Throws `InputError`, before it writes a file, if that would replace an input.
RepairRecord fix_outfit(const FixRequest& request, const std::function<void(std::string_view)>& tell_stage);

}  // namespace fitgate
