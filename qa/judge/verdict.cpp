#include "qa/judge/verdict.h"

#include <algorithm>
#include <cmath>

#include "qa/analysis/rest/fitting.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

bool all_finite(const Figures& figures) {
    return std::all_of(figures.begin(), figures.end(), [](const auto& figure) { return std::isfinite(figure.second); });
}

}  // namespace

void judge(CaseResult& result) {
    if (result.status == Status::skipped || result.status == Status::error) return;
    result.status = Status::pass;
    bool is_finite = all_finite(result.metrics);
    for (const Finding& finding : result.findings) {
        is_finite = is_finite && all_finite(finding.figures) && finding.position_m.allFinite();
        if (finding.severity == Severity::warn) result.status = std::max(result.status, Status::warn);
        if (finding.severity == Severity::fail) result.status = Status::fail;
    }
    if (is_finite) return;
    result.status = Status::error;
    result.reason = "a measurement is NaN or infinite; check the clip and the bones for a zero or enormous scale";
}

Status worst_status(std::span<const CaseResult> cases) {
    Status worst = Status::skipped;
    for (const CaseResult& result : cases) worst = std::max(worst, result.status);
    return worst;
}

void excuse_advisory_faults(const Fitting& fitting, CaseResult& result) {
    const auto is_the_clip = [&](const std::string& glob) { return glob_matches(glob, to_lower(result.clip)); };
    for (PartIndex part = 0; part < fitting.part_count() && result.clip != rest_clip_name; ++part) {
        if (std::ranges::none_of(fitting.policies[part].traits.advisory_clips, is_the_clip)) continue;
        const std::string& name = fitting.part(part).name;
        for (Finding& finding : result.findings) {
            if (finding.severity != Severity::fail || (name != finding.inner && name != finding.outer)) continue;
            finding.severity = Severity::warn;
            finding.message += " The clip is advisory.";
        }
    }
}

}  // namespace fitgate
