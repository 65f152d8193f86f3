#include "qa/judge/place_match.h"

#include <algorithm>
#include <set>

#include "qa/geometry/topology.h"
#include "qa/judge/fault_views.h"
#include "qa/judge/footprint.h"
#include "qa/judge/row_match.h"

namespace fitgate {
namespace {

using Rows = std::vector<const KnownFault*>;

double share_near_one(const Footprint& some, const Footprint& other) {
    return share_near(some, std::array{&other});
}

/// The rows whose place the finding shares, its own gate's and the closest first. One that it only grazes counts if
/// there is no other.
Rows rows_under(const Finding& found, std::span<const KnownFault* const> rows) {
    constexpr double grazing = 0.25;
    std::vector<std::tuple<bool, bool, double, const KnownFault*>> touched;
    for (const KnownFault* row : rows) {
        if (!is_same_kind_of_fault(row->finding, found)) continue;
        const double of_found = share_near_one(found.footprint, row->finding.footprint);
        const double of_row = of_found == 0 ? 0 : share_near_one(row->finding.footprint, found.footprint);
        if (of_found > 0)
            touched.emplace_back(std::max(of_found, of_row) >= grazing, gate_of(row->finding) == gate_of(found),
                                 of_found * of_row, row);
    }
    std::ranges::stable_sort(touched, std::greater<>(), [](const auto& one) {
        return std::tuple(std::get<0>(one), std::get<1>(one), std::get<2>(one));
    });
    Rows under;
    for (const auto& one : touched) {
        if (std::get<0>(one) == std::get<0>(touched[0])) under.push_back(std::get<3>(one));
    }
    return under;
}

/// What a row holds of a figure, as the finding's gate measures it; -1 if nothing. The gates that give a depth all
/// measure the same patches.
double accepted_figure(const KnownFault& row, const Finding& found, std::string_view name) {
    const auto value_in = [&](const Figures& figures) {
        const auto figure = figures.find(name);
        return figure == figures.end() ? -1 : figure->second;
    };
    const bool is_alike = gate_of(row.finding) == gate_of(found) ||
                          (row.finding.figures.contains("depth_mm") && found.figures.contains("depth_mm"));
    const auto view = row.views.find(gate_of(found));
    return std::max(is_alike ? value_in(row.finding.figures) : -1,
                    view == row.views.end() ? -1 : value_in(view->second));
}

/// Areas add up; of any other figure the greatest holds.
double allowance(const Rows& rows, const Finding& found, std::string_view name) {
    double allowed = -1;
    for (const KnownFault* row : rows) {
        const double value = accepted_figure(*row, found, name);
        allowed = name != "depth_mm" && allowed >= 0 && value >= 0 ? allowed + value : std::max(allowed, value);
    }
    return allowed;
}

bool has_spread(const Finding& found, std::span<const KnownFault* const> rows, double tolerance) {
    std::vector<const Footprint*> accepted;
    for (const KnownFault* row : rows) {
        if (is_same_kind_of_fault(row->finding, found)) accepted.push_back(&row->finding.footprint);
    }
    const auto is_apart = [&](const Footprint& piece) { return share_near(piece, accepted) == 0; };
    return share_near(found.footprint, accepted) < 1 - tolerance ||
           std::ranges::any_of(connected_pieces(found.footprint), is_apart);
}

/// `leeway` is the factor by which its depth and its largest patch may pass their rows'.
bool has_deepened(const Finding& found, const Rows& under, double leeway, double tolerance) {
    return std::ranges::any_of(std::array{std::string_view("depth_mm"), peak_area_figure}, [&](std::string_view name) {
        const double allowed = leeway * allowance(under, found, name);
        const auto figure = found.figures.find(name);
        return allowed >= 0 && figure != found.figures.end() &&
               figure->second > allowed + slack_of(name, allowed, tolerance);
    });
}

Standing standing_by_place(const Finding& found, const Rows& under, std::span<const KnownFault* const> rows,
                           double tolerance) {
    if (has_spread(found, rows, tolerance)) return Standing::worse;
    // A row has the frames of its own gate alone.
    const auto is_at_another_time = [&](const KnownFault* row) {
        return gate_of(row->finding) == gate_of(found) &&
               (found.last_frame < row->finding.first_frame || found.first_frame > row->finding.last_frame);
    };
    return std::ranges::all_of(under, is_at_another_time) ? Standing::moved : Standing::known;
}

double figure_or_zero(const Figures& figures, std::string_view name) {
    const auto figure = figures.find(name);
    return figure == figures.end() ? 0 : figure->second;
}

/// `pool` numbers findings that share rows.
void weigh_together(const CaseResult& result, std::span<const std::size_t> pool, double tolerance,
                    std::span<Comparison> comparisons) {
    Rows rows;
    double area_mm2 = 0;
    double depth_mm = 0;
    for (const std::size_t i : pool) {
        area_mm2 += figure_or_zero(result.findings[i].figures, mean_area_figure);
        depth_mm = std::max(depth_mm, figure_or_zero(result.findings[i].figures, "depth_mm"));
        for (const KnownFault* row : comparisons[i].rows()) {
            if (std::ranges::count(rows, row) == 0) rows.push_back(row);
        }
    }
    const Finding& first = result.findings[pool[0]];
    const double allowed_mm2 = allowance(rows, first, mean_area_figure);
    // As a fault shrinks, its patches may merge, or what is left be measured from another fold.
    const double leeway = std::clamp(allowed_mm2 / std::max(area_mm2, 1e-9), 1.0, 2.0);
    // A patch at its limit may come and go in a frame or two, from one CPU to the next.
    constexpr double spare_frames = 2;
    const double frames = figure_or_zero(result.metrics, "frames");
    const double spare_mm2 = frames > 1 ? spare_frames * allowance(rows, first, peak_area_figure) / frames : 0;
    const double slack_mm2 =
        std::max(spare_mm2, slack_of(mean_area_figure, allowed_mm2 * frames, tolerance) / std::max(frames, 1.0));
    const double allowed_mm = allowance(rows, first, "depth_mm");
    // A view is only a part of its fault, so its being less than the row says nothing.
    const bool has_shrunk =
        gate_of(rows[0]->finding) == gate_of(first) &&
        (area_mm2 < allowed_mm2 - slack_mm2 || depth_mm < allowed_mm - slack_of("depth_mm", allowed_mm, tolerance));
    for (const std::size_t i : pool) {
        const bool has_grown = (allowed_mm2 >= 0 && area_mm2 > allowed_mm2 + slack_mm2) ||
                               has_deepened(result.findings[i], comparisons[i].rows(), leeway, tolerance);
        comparisons[i].is_only_larger = has_grown && comparisons[i].standing == Standing::known;
        if (has_grown) comparisons[i].standing = Standing::worse;
        comparisons[i].has_shrunk = has_shrunk && comparisons[i].standing == Standing::known;
    }
}

}  // namespace

void match_by_place(const CaseResult& result, std::span<const KnownFault* const> rows, double tolerance,
                    std::span<Comparison> comparisons) {
    DisjointSets joined;
    std::map<const KnownFault*, std::uint32_t> first_on_row;
    std::vector<std::uint32_t> matched;
    for (const Finding& found : result.findings) {
        const std::uint32_t i = joined.add();
        const Rows under = comparisons[i].standing == Standing::fresh ? rows_under(found, rows) : Rows();
        if (under.empty()) continue;
        comparisons[i] = {standing_by_place(found, under, rows, tolerance), under[0], {under.begin() + 1, under.end()}};
        for (const KnownFault* row : under) joined.unite(first_on_row.try_emplace(row, i).first->second, i);
        matched.push_back(i);
    }
    std::map<std::uint32_t, std::vector<std::size_t>> pools;
    for (const std::uint32_t i : matched) pools[joined.find(i)].push_back(i);
    for (const auto& [first, pool] : pools) weigh_together(result, pool, tolerance, comparisons);
}

}  // namespace fitgate
