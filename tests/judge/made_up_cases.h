#pragma once

#include "qa/judge/verdict.h"
#include "qa/report/reporter.h"

namespace fitgate::testing {

inline Finding knee_fault(double depth_mm = 5) {
    return {.code = "poke.cloth-through-cloth",
            .message = "Trousers show.",
            .remedy = "Widen the coat.",
            .inner = "trousers",
            .outer = "coat",
            .bone = "calf_l",
            .first_frame = 7,
            .last_frame = 11,
            .frame = 9,
            .position_m = {0.1F, 0.5F, -0.25F},
            .figures = {{"depth_mm", depth_mm}, {"area_mm2", 400}}};
}

/// The same patch as another gate reports it.
inline Finding knee_view(const std::string& code, const std::string& bone = "calf_l", double depth_mm = 5) {
    Finding view = knee_fault(depth_mm);
    view.code = code;
    view.bone = bone;
    return view;
}

inline CaseResult walk_case(const std::string& subject, std::vector<Finding> findings,
                            const std::string& gate = "poke") {
    CaseResult result{subject, "walk", gate, Status::pass, "", {{"frames", 31}}, std::move(findings)};
    judge(result);
    return result;
}

/// Judged, and not written anywhere.
inline RunRecord record_of(std::vector<CaseResult> cases) {
    return report_alone({{{"knight"}, std::move(cases)}}, "",
                        [](const CaseResult&) { return std::vector<std::string>(); });
}

}  // namespace fitgate::testing
