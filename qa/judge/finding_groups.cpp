#include "qa/judge/finding_groups.h"

#include <algorithm>
#include <tuple>

#include "qa/judge/fault_tracker.h"

namespace fitgate {

double bulk_of(const Finding& finding) {
    const auto depth = finding.figures.find("depth_mm");
    const auto area = finding.figures.find("area_mm2");
    return depth == finding.figures.end() || area == finding.figures.end() ? 0 : depth->second * area->second;
}

std::pair<double, double> size_of(const Finding& finding) {
    double greatest = 0;
    for (const auto& [name, value] : finding.figures) {
        if (name != past_frame_figure) greatest = std::max(greatest, value);
    }
    return {bulk_of(finding), greatest};
}

std::vector<std::vector<FindingRef>> group_findings(std::span<const CaseResult> cases) {
    std::vector<FindingRef> refs;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        for (std::size_t j = 0; j < cases[i].findings.size(); ++j) {
            if (cases[i].findings[j].severity != Severity::info) refs.push_back({i, j});
        }
    }
    const auto rank = [&](const FindingRef& ref) {
        return std::pair(finding_at(cases, ref).severity, bulk_of(finding_at(cases, ref)));
    };
    std::stable_sort(refs.begin(), refs.end(),
                     [&](const FindingRef& a, const FindingRef& b) { return rank(a) > rank(b); });

    using Parts = std::tuple<std::string_view, std::string_view, std::string_view>;
    std::map<std::pair<Parts, std::string_view>, std::size_t> by_parts_and_bone;
    std::map<std::pair<Parts, std::string_view>, std::size_t> by_parts_and_clip;
    std::vector<std::vector<FindingRef>> groups;
    for (const FindingRef& ref : refs) {
        const Finding& finding = finding_at(cases, ref);
        const CaseResult& result = cases[ref.case_index];
        const Parts parts{result.subject, finding.inner, finding.outer};
        // A camera sees one side of a patch, and so may name the next bone along.
        const auto same_clip = by_parts_and_clip.find({parts, result.clip});
        const bool is_a_view_of_it = finding.figures.contains("pixels") && same_clip != by_parts_and_clip.end() &&
                                     !by_parts_and_bone.contains({parts, finding.bone});
        const std::size_t group =
            is_a_view_of_it ? same_clip->second
                            : by_parts_and_bone.try_emplace({parts, finding.bone}, groups.size()).first->second;
        if (group == groups.size()) groups.emplace_back();
        groups[group].push_back(ref);
        if (bulk_of(finding) > 0) by_parts_and_clip.try_emplace({parts, result.clip}, group);
    }
    return groups;
}

}  // namespace fitgate
