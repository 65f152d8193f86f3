#pragma once

#include "qa/repair/mend/workpiece.h"

namespace fitgate {

/// One `--lock`.
struct LockRule {
    enum class By { material, colour, attribute };
    By by = By::material;
    std::string value;
    bool may_match_nothing = false;  ///< As in one outfit of a suite.
};

/// From `material:GLOB`, `colour:#RRGGBB` or `attribute:NAME`. Throws `InputError`.
LockRule parse_lock_rule(const std::string& text);

/// Throws `InputError` for a rule that locks nothing, unless it `may_match_nothing`.
repair::Locks find_locks(std::span<const LockRule> rules, const repair::Workpiece& workpiece);

}  // namespace fitgate
