#include "qa/judge/row_match.h"

#include <algorithm>
#include <cmath>

#include "qa/judge/fault_tracker.h"
#include "qa/judge/fault_views.h"
#include "qa/judge/place_match.h"
#include "qa/judge/remeasured.h"

namespace fitgate {
namespace {

bool has_grown(const Figures& found, const Figures& accepted, double tolerance) {
    for (const auto& [name, value] : found) {
        const auto before = accepted.find(name);
        // `past_frame_figure` says when the fault is worst, not how bad it is.
        if (before == accepted.end() || name == past_frame_figure) continue;
        const double growth = name.ends_with("iou") ? before->second - value : value - before->second;
        if (growth > slack_of(name, name.ends_with("iou") ? 1 - before->second : before->second, tolerance))
            return true;
    }
    return false;
}

bool is_worse(const Finding& found, const Finding& accepted, double tolerance) {
    if (has_grown(found.figures, accepted.figures, tolerance)) return true;
    constexpr double spare_frames = 2;
    const double accepted_frames = accepted.last_frame - accepted.first_frame + 1;
    const double frames = found.last_frame - found.first_frame + 1;
    return frames > accepted_frames + std::max(spare_frames, accepted_frames * tolerance);
}

/// Positions are in world space, so they can only be compared within one frame.
bool has_moved(const Finding& found, const Finding& accepted) {
    constexpr float farthest_m = 0.1F;
    return found.bone != accepted.bone || found.last_frame < accepted.first_frame ||
           found.first_frame > accepted.last_frame ||
           (found.frame == accepted.frame && (found.position_m - accepted.position_m).norm() > farthest_m);
}

bool are_both_placed(const Finding& found, const Finding& accepted) {
    return !found.footprint.empty() && !accepted.footprint.empty();
}

Standing standing_against(const Finding& found, const Finding& accepted, double tolerance) {
    if (found.code != accepted.code || found.inner != accepted.inner || found.outer != accepted.outer)
        return Standing::fresh;
    if (are_both_placed(found, accepted)) return Standing::moved;
    if (found.bone == accepted.bone && is_worse(found, accepted, tolerance)) return Standing::worse;
    return has_moved(found, accepted) ? Standing::moved : Standing::known;
}

/// A gate that did not report the fault when it was accepted is held to its depth, which all gates measure alike.
bool is_view_worse(const Finding& view, const KnownFault& accepted, double tolerance) {
    const auto recorded = accepted.views.find(gate_of(view));
    if (recorded != accepted.views.end()) return has_grown(view.figures, recorded->second, tolerance);
    const auto depth = accepted.finding.figures.find("depth_mm");
    return depth != accepted.finding.figures.end() && has_grown(view.figures, {*depth}, tolerance);
}

class RowMatcher {
public:
    RowMatcher(const Baseline& baseline, double tolerance, int analysis)
        : baseline_(baseline), tolerance_(tolerance), analysis_(analysis) {}

    /// The best matches come first. Without footprints, a row serves one finding of its own case, and any number of
    /// other views.
    void match(const CaseResult& result, JudgedCase& judged) const {
        const auto match_the_rest = [&](const auto& find) {
            for (std::size_t i = 0; i < judged.comparisons.size(); ++i) {
                if (judged.comparisons[i].standing == Standing::fresh) judged.comparisons[i] = find(result.findings[i]);
            }
        };
        match_by_place(result, rows_of_clip(result), tolerance_, judged.comparisons);
        for (const Comparison& comparison : judged.comparisons) {
            for (const KnownFault* row : comparison.rows()) std::erase(judged.fixed, row);
        }
        for (const Standing wanted : {Standing::known, Standing::worse})
            match_the_rest([&](const Finding& found) { return take_own_row(found, wanted, judged.fixed); });
        match_the_rest([&](const Finding& found) { return row_of_another_view(result, found); });
        match_the_rest([&](const Finding& found) { return row_of_earlier_analysis(result, found); });
        match_the_rest([&](const Finding& found) { return take_own_row(found, Standing::moved, judged.fixed); });
    }

private:
    std::vector<const KnownFault*> rows_of_clip(const CaseResult& result) const {
        std::vector<const KnownFault*> rows;
        best_row(result.subject + "/" + result.clip + "/", [&](std::string_view gate, const KnownFault& row) {
            if (row.analysis == analysis_ && gate == gate_of(row.finding)) rows.push_back(&row);
            return 0;
        });
        return rows;
    }

    Comparison take_own_row(const Finding& found, Standing wanted, std::vector<const KnownFault*>& unused) const {
        const auto row = std::ranges::find_if(unused, [&](const KnownFault* fault) {
            return fault->analysis == analysis_ && standing_against(found, fault->finding, tolerance_) == wanted;
        });
        if (row == unused.end()) return {Standing::fresh};
        Comparison comparison{wanted, *row};
        unused.erase(row);
        return comparison;
    }

    /// Of the rows whose case starts with `prefix`, the first that `merit_of` rates highest. It rates a row that will
    /// not do as 0, and is given the rest of the case's id.
    template <class Merit>
    const KnownFault* best_row(const std::string& prefix, const Merit& merit_of) const {
        const KnownFault* best = nullptr;
        int best_merit = 0;
        for (auto entry = baseline_.known.lower_bound(prefix);
             entry != baseline_.known.end() && entry->first.starts_with(prefix); ++entry) {
            for (const KnownFault& row : entry->second) {
                const int merit = merit_of(std::string_view(entry->first).substr(prefix.size()), row);
                if (merit > best_merit) best = &row;
                best_merit = std::max(best_merit, merit);
            }
        }
        return best;
    }

    Comparison row_of_another_view(const CaseResult& result, const Finding& found) const {
        const KnownFault* best =
            best_row(result.subject + "/" + result.clip + "/", [&](std::string_view gate, const KnownFault& row) {
                if (row.analysis != analysis_ || gate != gate_of(row.finding) || !can_stand_for(row.finding, found) ||
                    are_both_placed(found, row.finding))
                    return 0;
                return 1 + (row.finding.bone == found.bone ? 4 : 0) + (row.views.contains(result.gate) ? 2 : 0) +
                       (is_view_worse(found, row, tolerance_) ? 0 : 1);
            });
        if (best == nullptr) return {Standing::fresh};
        return {is_view_worse(found, *best, tolerance_) ? Standing::worse : Standing::known, best};
    }

    /// Measured anew, a fault may pass its limit in a clip where it did not before.
    Comparison row_of_earlier_analysis(const CaseResult& result, const Finding& found) const {
        const KnownFault* best =
            best_row(result.subject + "/", [&](std::string_view clip_and_gate, const KnownFault& row) {
                const std::string_view clip = clip_and_gate.substr(0, clip_and_gate.rfind('/'));
                // With a slash in it, this may be another subject whose name starts with this one's.
                const bool is_of_subject = clip == result.clip || clip.find('/') == std::string_view::npos;
                if (row.analysis >= analysis_ || !is_of_subject || !may_be_remeasured(row.finding, found)) return 0;
                return 1 + (clip == result.clip ? 4 : 0) + (row.finding.bone == found.bone ? 2 : 0) +
                       (gate_of(row.finding) == result.gate ? 1 : 0);
            });
        return {best == nullptr ? Standing::fresh : Standing::known, best};
    }

    const Baseline& baseline_;
    double tolerance_;
    int analysis_;
};

}  // namespace

/// Near zero, a share of a figure is less than the noise between two CPUs, so each unit has a floor.
double slack_of(std::string_view figure, double accepted, double tolerance) {
    const double floor = figure.ends_with("_mm")      ? 0.2
                         : figure.ends_with("_mm2")   ? 20
                         : figure.ends_with("pixels") ? 4
                         : figure.ends_with("_deg")   ? 0.2
                                                      : 0.005;
    // A baseline keeps four digits.
    constexpr double rounding = 1e-3;
    return std::max(floor, std::abs(accepted) * std::max(tolerance, rounding));
}

void match_rows(const CaseResult& result, const Baseline& baseline, double tolerance, int analysis,
                JudgedCase& judged) {
    if (const auto own = baseline.known.find(result.id()); own != baseline.known.end()) judged.rows = own->second;
    for (const KnownFault& row : judged.rows) judged.fixed.push_back(&row);
    RowMatcher(baseline, tolerance, analysis).match(result, judged);
}

}  // namespace fitgate
