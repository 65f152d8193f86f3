#pragma once

#include "qa/exam/outfit_recipe.h"
#include "qa/repair/lock_rules.h"
#include "qa/repair/mend/mend.h"
#include "qa/repair/report/repair_record.h"

namespace fitgate {

struct FixSettings {
    repair::Remedies remedies;
    std::vector<LockRule> locks;
    bool as_morph = false;
    bool with_edits = false;
    bool has_pictures = true;

    /// Then masks are what is asked for, and even an outfit that passes gets them.
    bool only_hides() const { return !remedies.push && !remedies.weights; }
};

struct FixRequest {
    OutfitRecipe recipe;  ///< Its plan must hold `poke`.
    FixSettings settings;
    Path folder;
    /// The known faults of this subject, which are not chased and fail nothing.
    Baseline baseline = {};
    double tolerance = default_tolerance;
    /// The command that runs a case of the inputs, or of the written files, again.
    std::function<std::vector<std::string>(const DressedSubject&, const CaseResult&)> reproduce = {};
};

/// Checks the files, repairs and checks them until they pass or stop improving, and writes the best copy of each with
/// the reports. That is never worse than the input, and has no failure that the input lacks.
/// Throws `InputError`, before it writes a file, if that would replace an input.
RepairRecord fix_outfit(const FixRequest& request, const std::function<void(std::string_view)>& tell_stage);

}  // namespace fitgate
