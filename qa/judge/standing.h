#pragma once

#include "qa/judge/baseline.h"

namespace fitgate {

/// How a finding compares with the baseline. The last three fail the run.
enum class Standing { none, fixed, known, moved, worse, fresh };

/// `fresh` is spelt "new".
std::string_view to_string(Standing standing);

struct Comparison {
    Standing standing = Standing::none;    ///< `none` for a finding that does not fail.
    const KnownFault* accepted = nullptr;  ///< Set if it is known, moved or worse.
};

/// A case beside its baseline, which must outlive it.
struct JudgedCase {
    CaseResult result;
    std::vector<Comparison> comparisons;  ///< One per finding.
    std::vector<const KnownFault*> fixed;
};

/// A figure may grow by this share before its fault is worse, or move by it before it has drifted.
inline constexpr double default_tolerance = 0.1;

inline bool was_examined(Status status) {
    return status != Status::skipped && status != Status::error;
}

/// A failure becomes `known` if the baseline accepts every one of its failing findings. A case that was not examined
/// fixes nothing.
JudgedCase compare_with_baseline(CaseResult result, const Baseline& baseline, double tolerance);

struct Drift {
    std::string group;  ///< `family/clip/gate`.
    std::string figure;
    double accepted = 0;
    double found = 0;
};

/// The figures of one group that have moved past tolerance. Ranges over different numbers of cases are not compared.
std::vector<Drift> find_drift(const std::string& group, const PassingFigures& accepted, const PassingFigures& found,
                              double tolerance);

}  // namespace fitgate
