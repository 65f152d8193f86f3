#include "qa/judge/standing.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "qa/judge/fault_views.h"
#include "qa/judge/remeasured.h"
#include "qa/judge/row_match.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

/// Where the gate of a fault's rows has run, that gate says whether it has grown. A camera may see more of a patch that
/// has shrunk.
void defer_to_fuller_gates(std::span<const CaseResult> cases, std::span<JudgedCase> judged) {
    std::set<const KnownFault*> judged_rows;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        for (const Comparison& comparison : judged[i].comparisons) {
            for (const KnownFault* row : comparison.rows()) {
                if (gate_of(row->finding) == cases[i].gate) judged_rows.insert(row);
            }
        }
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto is_judged = [&](const KnownFault* row) {
            return gate_of(row->finding) != cases[i].gate && judged_rows.contains(row);
        };
        for (Comparison& view : judged[i].comparisons) {
            if (view.is_only_larger && is_judged(view.accepted)) view.standing = Standing::known;
        }
    }
}

/// A view that borrows a row is no better off than the finding that stands for it.
void share_standings(std::span<const CaseResult> cases, std::span<JudgedCase> judged) {
    const auto comparison_at = [&](const FindingRef& ref) -> Comparison& {
        return judged[ref.case_index].comparisons[ref.finding_index];
    };
    for (const std::vector<FindingRef>& fault : group_views(cases)) {
        const Comparison lead = comparison_at(fault[0]);
        for (const FindingRef& ref : std::span(fault).subspan(1)) {
            Comparison& view = comparison_at(ref);
            const bool is_borrowed =
                view.accepted != nullptr && gate_of(view.accepted->finding) != cases[ref.case_index].gate;
            const bool is_tied =
                view.accepted == lead.accepted || finding_at(cases, ref).bone == finding_at(cases, fault[0]).bone;
            // One that was matched by its place needs no help from its bone.
            const bool is_placed = view.accepted != nullptr && !view.accepted->finding.footprint.empty();
            if (is_borrowed && (is_placed ? view.accepted == lead.accepted : is_tied) && lead.standing > view.standing)
                view = {lead.standing, lead.accepted, view.also};
        }
    }
}

/// A row is not fixed while any finding of the subject answers to it.
void drop_rows_in_use(std::span<const CaseResult> cases, std::span<JudgedCase> judged, int analysis) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
        for (std::size_t j = 0; j < cases[i].findings.size(); ++j) {
            const std::vector<const KnownFault*> rows = judged[i].comparisons[j].rows();
            if (rows.empty()) continue;
            const auto is_remeasured = [&](const KnownFault* row) {
                return row->analysis < analysis && may_be_remeasured(row->finding, cases[i].findings[j]);
            };
            for (std::size_t other = 0; other < cases.size(); ++other) {
                for (const KnownFault* row : rows) std::erase(judged[other].fixed, row);
                if (cases[other].clip == cases[i].clip) std::erase_if(judged[other].fixed, is_remeasured);
            }
        }
    }
}

void excuse_if_all_known(JudgedCase& judged, int analysis) {
    std::vector<std::string> reasons;
    bool has_earlier_figures = false;
    for (const Comparison& comparison : judged.comparisons) {
        if (comparison.standing > Standing::known) return;
        if (comparison.standing != Standing::known) continue;
        const KnownFault* accepted = comparison.accepted;
        has_earlier_figures = has_earlier_figures || accepted->analysis < analysis;
        if (std::ranges::find(reasons, accepted->reason) == reasons.end()) reasons.push_back(accepted->reason);
    }
    if (reasons.empty()) return;
    judged.result.status = Status::known;
    judged.result.reason = join(reasons, "; ") + (has_earlier_figures ? earlier_figures_remark : "");
}

}  // namespace

std::vector<const KnownFault*> Comparison::rows() const {
    std::vector<const KnownFault*> all = also;
    if (accepted != nullptr) all.insert(all.begin(), accepted);
    return all;
}

std::string_view to_string(Standing standing) {
    constexpr std::array<std::string_view, 6> names{"warning", "fixed", "known", "moved", "worse", "new"};
    return names[static_cast<std::size_t>(standing)];
}

std::vector<JudgedCase> compare_with_baseline(std::vector<CaseResult> cases, const Baseline& baseline, double tolerance,
                                              int analysis) {
    std::vector<JudgedCase> judged(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const bool is_examined = was_examined(cases[i].status);
        for (const Finding& finding : cases[i].findings) {
            const bool fails = is_examined && finding.severity == Severity::fail;
            judged[i].comparisons.push_back({fails ? Standing::fresh : Standing::none});
        }
        if (is_examined && !baseline.known.empty()) match_rows(cases[i], baseline, tolerance, analysis, judged[i]);
    }
    if (!baseline.known.empty()) {
        defer_to_fuller_gates(cases, judged);
        share_standings(cases, judged);
        drop_rows_in_use(cases, judged, analysis);
    }
    for (std::size_t i = 0; i < cases.size(); ++i) {
        judged[i].result = std::move(cases[i]);
        excuse_if_all_known(judged[i], analysis);
    }
    return judged;
}

std::vector<Drift> find_drift(const std::string& group, const PassingFigures& accepted, const PassingFigures& found,
                              double tolerance) {
    std::vector<Drift> drifts;
    if (accepted.analysis != found.analysis || accepted.cases != found.cases) return drifts;
    for (const auto& [name, range] : found.ranges) {
        const auto before = accepted.ranges.find(name);
        if (before == accepted.ranges.end()) continue;
        for (const auto end : {&FigureRange::highest, &FigureRange::lowest}) {
            if (std::abs(range.*end - before->second.*end) <= slack_of(name, before->second.*end, tolerance)) continue;
            drifts.push_back({group, name, before->second.*end, range.*end});
            break;
        }
    }
    return drifts;
}

}  // namespace fitgate
