#include "qa/suite/accept/row_revision.h"

#include "qa/geometry/topology.h"
#include "qa/judge/fault_tracker.h"
#include "qa/judge/fault_views.h"
#include "qa/judge/footprint.h"
#include "qa/judge/site_list.h"

namespace fitgate {
namespace {

void record_view(const Finding& view, KnownFault& row) {
    Figures& recorded = row.views[std::string(gate_of(view))];
    for (const auto& [name, value] : view.figures) {
        if (name == past_frame_figure) continue;
        const auto [figure, is_first] = recorded.try_emplace(name, value);
        if (!is_first)
            figure->second = name == mean_area_figure ? figure->second + value : std::max(figure->second, value);
    }
    row.finding.footprint = united(std::move(row.finding.footprint), view.footprint);
}

}  // namespace

void RowRevision::revise(const std::string& family, const std::vector<CaseResult>& cases,
                         const std::function<bool(const Finding&)>& went_with_a_loss) {
    const std::vector<JudgedCase> judged = compare_with_baseline(cases, before_, heading_.tolerance, heading_.analysis);
    RowSet examined;
    for (const JudgedCase& one : judged) {
        for (const KnownFault& row : one.rows) {
            examined.insert(&row);
            const bool is_fixed = std::ranges::count(one.fixed, &row) > 0;
            if (!is_fixed && row.analysis == heading_.analysis) continue;
            if (!choice_.takes(one.result.id(), family, row.finding, is_fixed ? Standing::fixed : Standing::known) &&
                !(is_fixed && went_with_a_loss(row.finding)))
                continue;
            dropped_.insert(&row);
            if (is_fixed) ++counts_.retired;
        }
    }
    std::vector<Views> faults;
    DisjointSets joined;
    std::map<const KnownFault*, std::uint32_t> first_on_row;
    for (const std::vector<FindingRef>& refs : group_views(cases)) {
        const std::uint32_t number = joined.add();
        Views& views = faults.emplace_back();
        for (const FindingRef& ref : refs) {
            views.push_back({cases[ref.case_index].id(), &finding_at(cases, ref),
                             judged[ref.case_index].comparisons[ref.finding_index]});
            for (const KnownFault* row : views.back().comparison.rows())
                joined.unite(first_on_row.try_emplace(row, number).first->second, number);
        }
    }
    std::map<std::uint32_t, std::vector<const Views*>> pools;
    for (std::uint32_t number = 0; number < faults.size(); ++number)
        pools[joined.find(number)].push_back(&faults[number]);
    for (const auto& [first, pool] : pools) revise_pool(family, pool, examined);
}

void RowRevision::revise_pool(const std::string& family, std::span<const Views* const> faults, const RowSet& examined) {
    const auto is_chosen = [&](const View& view) {
        return choice_.takes(view.case_id, family, *view.finding, view.comparison.standing);
    };
    const auto is_known = [](const View& view) { return view.comparison.standing == Standing::known; };
    RowSet rows;
    bool has_chosen = false;
    bool needs_new_rows = false;
    bool leaves_a_failure = false;
    for (const Views* views : faults) {
        const bool is_taken = std::ranges::any_of(*views, is_chosen);
        has_chosen |= is_taken;
        leaves_a_failure |= !is_taken && !std::ranges::all_of(*views, is_known);
        for (const View& view : *views) {
            for (const KnownFault* row : view.comparison.rows()) rows.insert(row);
            needs_new_rows |= is_taken && (!is_known(view) || view.comparison.has_shrunk ||
                                           view.comparison.accepted->analysis < heading_.analysis);
        }
        // A row that a fuller gate now stands for is written under that gate.
        const KnownFault* accepted = (*views)[0].comparison.accepted;
        needs_new_rows |= is_taken && examined.contains(accepted) &&
                          accepted->finding.code != (*views)[0].finding->code && faults.size() == 1;
    }
    // Only the rows of cases that were examined can go, and none that a failure which was not chosen is compared with.
    const bool replaces_rows = needs_new_rows && !leaves_a_failure;
    for (const KnownFault* row : rows) {
        if (replaces_rows && examined.contains(row)) {
            dropped_.insert(row);
        } else {
            dropped_.erase(row);
        }
    }
    for (const Views* views : has_chosen ? faults : faults.first(0)) {
        const View& lead = (*views)[0];
        const bool was_known = std::ranges::all_of(*views, is_known);
        const bool is_taken = std::ranges::any_of(*views, is_chosen);
        const auto loses_a_row = [&](const View& view) {
            return std::ranges::any_of(view.comparison.rows(),
                                       [&](const KnownFault* row) { return dropped_.contains(row); });
        };
        const bool is_earlier = was_known && lead.comparison.accepted->analysis < heading_.analysis;
        const bool is_written =
            was_known ? std::ranges::any_of(*views, loses_a_row) || (is_earlier && is_taken) : is_taken;
        if (!is_written && !is_taken) continue;
        ++(!was_known ? counts_.accepted : is_earlier ? counts_.renewed : counts_.kept);
        if (is_written) {
            write_row(*views);
        } else if (examined.contains(lead.comparison.accepted)) {
            add_new_views(*views);
        }
        for (const View& view : *views) {
            if (!view.finding->image.empty())
                pictures_.try_emplace(accepted_picture_name(*lead.finding, family),
                                      Picture{view.finding->image, is_written});
        }
    }
}

void RowRevision::add_new_views(const Views& views) {
    const KnownFault* accepted = views[0].comparison.accepted;
    for (const View& view : std::span(views).subspan(1)) {
        if (view.comparison.accepted == accepted && !accepted->views.contains(gate_of(*view.finding)))
            record_view(*view.finding, amended_.try_emplace(accepted, *accepted).first->second);
    }
}

void RowRevision::write_row(const Views& views) {
    const View& lead = views[0];
    const bool was_known =
        std::ranges::all_of(views, [](const View& view) { return view.comparison.standing == Standing::known; });
    KnownFault row{*lead.finding, was_known ? lead.comparison.accepted->reason : reason_, heading_.analysis};
    for (const View& view : std::span(views).subspan(1)) record_view(*view.finding, row);
    written_[lead.case_id].push_back(std::move(row));
}

void RowRevision::retire_stale(const std::string& case_id) {
    const auto stale = before_.known.find(case_id);
    if (stale == before_.known.end()) return;
    for (const KnownFault& row : stale->second) {
        if (choice_.takes(case_id, "", row.finding, Standing::fixed) && dropped_.insert(&row).second) ++counts_.retired;
    }
}

decltype(Baseline::known) RowRevision::rows() const {
    auto all = written_;
    for (const auto& [id, rows] : before_.known) {
        for (const KnownFault& row : rows) {
            if (!dropped_.contains(&row)) all[id].push_back(amended_.contains(&row) ? amended_.at(&row) : row);
        }
    }
    return all;
}

}  // namespace fitgate
