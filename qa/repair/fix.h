#pragma once

#include "qa/exam/check.h"
#include "qa/repair/mend/mend.h"
#include "qa/repair/report/repair_record.h"

namespace fitgate {

struct FixRequest {
    OutfitFiles outfit_files;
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
