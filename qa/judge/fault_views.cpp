#include "qa/judge/fault_views.h"

#include <algorithm>

#include "qa/judge/standing.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

/// From the fullest account of a patch to the slightest.
constexpr std::array<std::string_view, 6> view_codes{
    "poke.*", "pose.*", "fit.cloth-behind*", "layer.*", "*.skin-through-wall", "chromakey.*"};

std::size_t view_rank(std::string_view code) {
    return std::ranges::find_if(view_codes, [&](std::string_view glob) { return glob_matches(glob, code); }) -
           view_codes.begin();
}

}  // namespace

bool is_view_code(std::string_view code) {
    return view_rank(code) < view_codes.size();
}

std::string_view gate_of(const Finding& finding) {
    return std::string_view(finding.code).substr(0, finding.code.find('.'));
}

bool is_same_kind_of_fault(const Finding& a, const Finding& b) {
    return a.inner == b.inner && a.outer == b.outer &&
           (a.code == b.code || (is_view_code(a.code) && is_view_code(b.code)));
}

bool can_stand_for(const Finding& lead, const Finding& view) {
    return lead.inner == view.inner && lead.outer == view.outer && is_view_code(lead.code) && is_view_code(view.code) &&
           gate_of(lead) != gate_of(view) && (lead.bone == view.bone || view_rank(lead.code) == 0);
}

std::vector<std::vector<FindingRef>> group_views(std::span<const CaseResult> cases) {
    std::vector<FindingRef> refs;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        for (std::size_t j = 0; j < cases[i].findings.size() && was_examined(cases[i].status); ++j) {
            if (cases[i].findings[j].severity == Severity::fail) refs.push_back({i, j});
        }
    }
    std::ranges::stable_sort(refs, {}, [&](const FindingRef& ref) { return view_rank(finding_at(cases, ref).code); });

    std::vector<std::vector<FindingRef>> faults;
    std::map<std::string_view, std::vector<std::size_t>> by_clip;
    for (const FindingRef& ref : refs) {
        const Finding& view = finding_at(cases, ref);
        const auto lead_of = [&](std::size_t fault) -> const Finding& { return finding_at(cases, faults[fault][0]); };
        const auto can_join = [&](std::size_t fault) { return can_stand_for(lead_of(fault), view); };
        const auto is_at_its_bone = [&](std::size_t fault) {
            return can_join(fault) && lead_of(fault).bone == view.bone;
        };
        std::vector<std::size_t>& in_clip = by_clip[cases[ref.case_index].clip];
        auto fault = std::ranges::find_if(in_clip, is_at_its_bone);
        if (fault == in_clip.end()) fault = std::ranges::find_if(in_clip, can_join);
        if (fault != in_clip.end()) {
            faults[*fault].push_back(ref);
            continue;
        }
        if (is_view_code(view.code)) in_clip.push_back(faults.size());
        faults.push_back({ref});
    }
    return faults;
}

}  // namespace fitgate
