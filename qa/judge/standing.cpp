#include "qa/judge/standing.h"

#include <algorithm>
#include <cmath>

#include "qa/judge/fault_tracker.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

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

bool is_worse(const Finding& found, const Finding& accepted, double tolerance) {
    for (const auto& [name, value] : found.figures) {
        const auto before = accepted.figures.find(name);
        // `past_frame_figure` says when the fault is worst, not how bad it is.
        if (before == accepted.figures.end() || name == past_frame_figure) continue;
        const double growth = name.ends_with("iou") ? before->second - value : value - before->second;
        if (growth > slack_of(name, name.ends_with("iou") ? 1 - before->second : before->second, tolerance))
            return true;
    }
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

Standing standing_against(const Finding& found, const Finding& accepted, double tolerance) {
    if (found.code != accepted.code || found.inner != accepted.inner || found.outer != accepted.outer)
        return Standing::fresh;
    if (found.bone == accepted.bone && is_worse(found, accepted, tolerance)) return Standing::worse;
    return has_moved(found, accepted) ? Standing::moved : Standing::known;
}

/// Pairs findings with accepted faults, the best matches first. Each accepted fault serves once.
void match_faults(JudgedCase& judged, double tolerance) {
    for (const Standing wanted : {Standing::known, Standing::worse, Standing::moved}) {
        for (std::size_t i = 0; i < judged.comparisons.size(); ++i) {
            if (judged.comparisons[i].standing != Standing::fresh) continue;
            const auto match = std::find_if(judged.fixed.begin(), judged.fixed.end(), [&](const KnownFault* fault) {
                return standing_against(judged.result.findings[i], fault->finding, tolerance) == wanted;
            });
            if (match == judged.fixed.end()) continue;
            judged.comparisons[i] = {wanted, *match};
            judged.fixed.erase(match);
        }
    }
}

}  // namespace

std::string_view to_string(Standing standing) {
    constexpr std::array<std::string_view, 6> names{"warning", "fixed", "known", "moved", "worse", "new"};
    return names[static_cast<std::size_t>(standing)];
}

JudgedCase compare_with_baseline(CaseResult result, const Baseline& baseline, double tolerance) {
    JudgedCase judged{std::move(result)};
    CaseResult& found = judged.result;
    const bool is_examined = was_examined(found.status);
    for (const Finding& finding : found.findings) {
        const bool fails = is_examined && finding.severity == Severity::fail;
        judged.comparisons.push_back({fails ? Standing::fresh : Standing::none});
    }
    if (!is_examined || baseline.known.empty()) return judged;
    const auto accepted = baseline.known.find(found.id());
    if (accepted == baseline.known.end()) return judged;

    for (const KnownFault& fault : accepted->second) judged.fixed.push_back(&fault);
    match_faults(judged, tolerance);
    std::vector<std::string> reasons;
    for (const Comparison& comparison : judged.comparisons) {
        if (comparison.standing > Standing::known) return judged;
        if (comparison.standing == Standing::known &&
            std::find(reasons.begin(), reasons.end(), comparison.accepted->reason) == reasons.end())
            reasons.push_back(comparison.accepted->reason);
    }
    if (reasons.empty()) return judged;
    found.status = Status::known;
    found.reason = join(reasons, "; ");
    return judged;
}

std::vector<Drift> find_drift(const std::string& group, const PassingFigures& accepted, const PassingFigures& found,
                              double tolerance) {
    std::vector<Drift> drifts;
    if (accepted.cases != found.cases) return drifts;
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
