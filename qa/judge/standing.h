#pragma once

#include <span>

#include "qa/judge/baseline.h"

namespace fitgate {

/// How a finding compares with the baseline. The last three fail the run.
enum class Standing { none, fixed, known, moved, worse, fresh };

/// `fresh` is spelt "new".
std::string_view to_string(Standing standing);

struct Comparison {
    Standing standing = Standing::none;        ///< `none` for a finding that does not fail.
    const KnownFault* accepted = nullptr;      ///< Set if it is known, moved or worse. It may be of another case.
    std::vector<const KnownFault*> also = {};  ///< Further rows on whose place it lies.
    bool has_shrunk = false;                   ///< It is known, and with its neighbours clearly less than was accepted.
    bool is_only_larger = false;               ///< It is worse, but within its place and frames.

    /// `accepted`, if it is set, and then `also`.
    std::vector<const KnownFault*> rows() const;
};

/// A case beside its baseline, which must outlive it.
struct JudgedCase {
    CaseResult result;
    std::vector<Comparison> comparisons;  ///< One per finding.
    std::vector<const KnownFault*> fixed;
    std::span<const KnownFault> rows;  ///< The baseline's for this case, if it was examined.
};

/// A figure may grow by this share before its fault is worse, or move by it before it has drifted.
inline constexpr double default_tolerance = 0.1;

/// Follows the reason of a fault that was accepted under an earlier analysis.
inline constexpr const char* earlier_figures_remark = " (its figures are from an earlier analysis)";

inline bool was_examined(Status status) {
    return status != Status::skipped && status != Status::error;
}

/// The cases of one subject, as measured by `analysis`, in their order. A failure becomes `known` if the baseline
/// accepts every one of its failing findings. A case that was not examined fixes nothing.
std::vector<JudgedCase> compare_with_baseline(std::vector<CaseResult> cases, const Baseline& baseline, double tolerance,
                                              int analysis = analysis_version);

struct Drift {
    std::string group;  ///< `family/clip/gate`.
    std::string figure;
    double accepted = 0;
    double found = 0;
};

/// The figures of one group that have moved past tolerance. Ranges of different analyses, or over different
/// numbers of cases, are not compared.
std::vector<Drift> find_drift(const std::string& group, const PassingFigures& accepted, const PassingFigures& found,
                              double tolerance);

}  // namespace fitgate
