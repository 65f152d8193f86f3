#pragma once

#include <span>

#include "qa/model/finding.h"

namespace fitgate {

struct FindingRef {
    std::size_t case_index;
    std::size_t finding_index;
};

inline const Finding& finding_at(std::span<const CaseResult> cases, const FindingRef& ref) {
    return cases[ref.case_index].findings[ref.finding_index];
}

/// Depth times area, which puts a bare thigh before a deep pinprick. It is 0 for a finding without a depth.
double bulk_of(const Finding& finding);

/// By which findings are ranked: the bulk, and then the greatest figure.
std::pair<double, double> size_of(const Finding& finding);

/// Groups the findings that warn or fail by subject, parts and bone, worst first. In each group, the one that shows
/// the fault best comes first.
std::vector<std::vector<FindingRef>> group_findings(std::span<const CaseResult> cases);

}  // namespace fitgate
