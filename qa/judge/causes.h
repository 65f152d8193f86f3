#pragma once

#include <span>

#include "qa/model/finding.h"

namespace fitgate {

struct FindingRef {
    std::size_t case_index;
    std::size_t finding_index;
};

/// One fault of one subject, however many clips and gates see it.
struct Cause {
    Severity severity;
    std::vector<FindingRef> findings;  ///< The one that shows it best comes first.
};

inline const Finding& finding_at(std::span<const CaseResult> cases, const FindingRef& ref) {
    return cases[ref.case_index].findings[ref.finding_index];
}

/// Groups the findings that warn or fail by subject, parts and bone, worst first.
std::vector<Cause> group_by_cause(std::span<const CaseResult> cases);

}  // namespace fitgate
