#pragma once

#include "qa/judge/finding_groups.h"

namespace fitgate {

// Several gates report one patch, each under a code of its own. Those findings are the views of one fault.

/// Whether the code is one under which a patch is reported.
bool is_view_code(std::string_view code);

/// Whether the two have the same parts, and the same code or two views' codes.
bool is_same_kind_of_fault(const Finding& a, const Finding& b);

/// Whether `view` can be another gate's report of the fault that `lead` reports in the same clip. `poke` follows a
/// patch wherever it goes, so it stands for views at any bone; any other gate, only for those at its own.
bool can_stand_for(const Finding& lead, const Finding& view);

/// The gate whose code this is.
std::string_view gate_of(const Finding& finding);

/// The failing findings of one subject, by fault and clip. The first of each stands for the rest.
std::vector<std::vector<FindingRef>> group_views(std::span<const CaseResult> cases);

}  // namespace fitgate
