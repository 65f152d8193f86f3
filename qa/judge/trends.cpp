#include "qa/judge/trends.h"

#include <fmt/format.h>

#include "qa/judge/fault_views.h"
#include "qa/judge/footprint.h"
#include "qa/judge/losses.h"
#include "qa/model/area_text.h"

namespace fitgate {
namespace {

double mean_area_of(const Finding& finding) {
    const auto area = finding.figures.find(mean_area_figure);
    return area == finding.figures.end() ? 0 : area->second;
}

}  // namespace

void TrendSums::add(std::span<const JudgedCase> cases, std::span<const FindingRef> leads, const WornGarments& worn) {
    for (const auto& [garment, extent] : worn.extents) {
        if (!extent.regions.empty()) by_garments_[{"", garment}];
    }
    std::set<std::pair<const Sum*, std::string_view>> counted;
    const auto sum_of = [&](const Finding& finding, const CaseResult& result) -> Sum& {
        Sum& sum = by_garments_[{worn.garment_of(finding.inner), worn.garment_of(finding.outer)}];
        if (mean_area_of(finding) > 0 && counted.emplace(&sum, result.clip).second) ++sum.clips;
        return sum;
    };
    for (const FindingRef& ref : leads) {
        const JudgedCase& judged = cases[ref.case_index];
        const Finding& finding = judged.result.findings[ref.finding_index];
        const KnownFault* row = judged.comparisons[ref.finding_index].accepted;
        Sum& sum = sum_of(finding, judged.result);
        sum.can_compare &= row == nullptr || row->analysis == analysis_version;
        if (row == nullptr || gate_of(row->finding) == judged.result.gate) sum.found_mm2 += mean_area_of(finding);
    }
    for (const JudgedCase& judged : cases) {
        for (const KnownFault& row : judged.rows) {
            Sum& sum = sum_of(row.finding, judged.result);
            sum.can_compare &= row.analysis == analysis_version;
            sum.accepted_mm2 += mean_area_of(row.finding);
        }
        for (const Finding& finding : judged.result.findings) {
            if (!is_loss(finding)) continue;
            double& lost_mm2 = by_garments_[{"", finding.outer}].lost_mm2;
            lost_mm2 = std::max(lost_mm2, finding.figures.at("area_mm2"));
        }
    }
}

std::vector<Trend> TrendSums::finish(std::span<const Cause> causes, const ChangedGarments& changed,
                                     double tolerance) const {
    std::map<std::string, Sum> by_garment;
    for (const auto& [garments, one] : by_garments_) {
        Sum& sum = by_garment[garment_to_open(garments.first, garments.second, changed)];
        sum = {sum.accepted_mm2 + one.accepted_mm2, sum.found_mm2 + one.found_mm2, std::max(sum.lost_mm2, one.lost_mm2),
               std::max(sum.clips, one.clips), sum.can_compare && one.can_compare};
    }
    std::set<std::string_view> failing;
    for (const Cause& cause : causes) {
        if (cause.fails()) failing.insert(cause.garment);
    }
    std::vector<Trend> trends;
    for (const auto& [garment, sum] : by_garment) {
        if (garment.empty() || (!sum.can_compare && sum.lost_mm2 == 0)) continue;
        const auto clips = static_cast<double>(std::max<std::size_t>(sum.clips, 1));
        const double slack_mm2 = std::max(tolerance, 1e-3) * sum.accepted_mm2;
        const double growth_mm2 = sum.found_mm2 - sum.accepted_mm2;
        using enum Trend::Direction;
        const Trend::Direction direction = sum.lost_mm2 > 0            ? worse
                                           : growth_mm2 < -slack_mm2   ? better
                                           : failing.contains(garment) ? worse
                                                                       : same;
        trends.push_back({garment, direction, sum.accepted_mm2 / clips, sum.found_mm2 / clips, sum.lost_mm2});
    }
    std::ranges::stable_sort(trends, {}, [](const Trend& trend) {
        const double change_mm2 =
            trend.direction == Trend::Direction::same ? 0 : std::abs(trend.found_mm2 - trend.accepted_mm2);
        return std::tuple(trend.direction, -trend.lost_mm2, -change_mm2);
    });
    return trends;
}

std::string_view to_string(Trend::Direction direction) {
    constexpr std::array<std::string_view, 3> names{"worse", "better", "same"};
    return names[static_cast<std::size_t>(direction)];
}

std::string trend_text(const Trend& trend) {
    if (trend.lost_mm2 > std::max(trend.found_mm2 - trend.accepted_mm2, 0.0))
        return fmt::format("worse, {} lost", area_text(trend.lost_mm2));
    if (trend.direction == Trend::Direction::same) return "the same";
    const std::string areas = fmt::format("{} to {}", area_text(trend.accepted_mm2), area_text(trend.found_mm2));
    if (trend.accepted_mm2 == 0)
        return trend.found_mm2 == 0 ? "worse" : fmt::format("worse, from none to {}", area_text(trend.found_mm2));
    const double change = std::round(100 * (trend.found_mm2 / trend.accepted_mm2 - 1));
    if (trend.direction == Trend::Direction::worse && change < 1)
        return fmt::format("worse, though no larger ({})", areas);
    return fmt::format("{} by {:.0f}% ({})", to_string(trend.direction), std::abs(change), areas);
}

}  // namespace fitgate
