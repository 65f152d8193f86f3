#include "qa/judge/tally.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/judge/cause_sentence.h"
#include "qa/judge/fault_views.h"
#include "qa/judge/losses.h"

namespace fitgate {
namespace {

std::size_t number_in(std::vector<std::string>& names, const std::string& name) {
    const std::size_t number = std::find(names.begin(), names.end(), name) - names.begin();
    if (number == names.size()) names.push_back(name);
    return number;
}

}  // namespace

std::string figure_group(const std::string& family, const CaseResult& result) {
    return fmt::format("{}/{}/{}", family, result.clip, result.gate);
}

JudgedSubject::JudgedSubject(Variant place, std::vector<CaseResult> results, const WornGarments& worn,
                             const Baseline& baseline, double tolerance)
    : variant(std::move(place)) {
    for (const std::vector<FindingRef>& group : group_findings(results)) {
        const std::string& bone = finding_at(results, group[0]).bone;
        for (const FindingRef& ref : group) {
            if (finding_at(results, ref).bone != bone) fault_bones[{ref.case_index, ref.finding_index}] = bone;
        }
    }
    for (const std::vector<FindingRef>& views : group_views(results)) leads.push_back(views[0]);
    cases = compare_with_baseline(std::move(results), baseline, tolerance);
    add_losses(worn, baseline, tolerance, cases);
}

std::pair<std::size_t, std::size_t> Tally::place(const Variant& variant) {
    const auto [entry, is_first] = family_numbers_.try_emplace(variant.family, digest_.families.size());
    if (is_first) digest_.families.push_back({variant.family});
    FamilyDigest& family = digest_.families[entry->second];
    const auto [place, is_new] =
        place_numbers_.try_emplace({entry->second, variant.row, variant.column}, family.places.size());
    if (is_new)
        family.places.push_back({number_in(family.rows, variant.row), number_in(family.columns, variant.column)});
    ++family.subjects;
    for (const AxisValue& value : variant.axes) {
        family.axes.add(value.axis, value.value);
        family.places[place->second].axes.add(value.axis, value.value);
    }
    return {entry->second, place->second};
}

void Tally::note_changes(const WornGarments& worn) {
    has_garments_ |= !worn.extents.empty();
    const Extents* accepted = baseline_.current_extents(worn.subject);
    if (accepted == nullptr) return;
    has_extents_ = true;
    for (const auto& [garment, extent] : worn.extents) {
        const auto before = accepted->find(garment);
        if (before == accepted->end() || before->second.shape != extent.shape) changed_.insert(garment);
    }
}

void Tally::count(const CaseResult& result, std::span<BoardCell* const> cells) {
    number_in(digest_.gates, result.gate);
    ++digest_.cases[result.status];
    for (BoardCell* cell : cells) {
        const bool is_first_of_status = ++cell->cases[result.status] == 1;
        if (is_first_of_status && cell->cases.worst() == result.status && !was_examined(result.status))
            cell->reason = result.reason;
        for (const Finding& finding : result.findings) {
            const auto depth = finding.figures.find("depth_mm");
            if (finding.severity != Severity::info && depth != finding.figures.end() && was_examined(result.status))
                cell->depth_mm = std::max(cell->depth_mm, depth->second);
        }
    }
    if (result.status != Status::error) return;
    const auto [entry, is_first] = error_numbers_.try_emplace(result.reason, digest_.errors.size());
    if (is_first) digest_.errors.push_back({result.reason, result.id()});
    ++digest_.errors[entry->second].cases;
}

void Tally::add(const JudgedSubject& subject, const WornGarments& worn) {
    const auto [family_number, place_number] = place(subject.variant);
    FamilyDigest& family = digest_.families[family_number];
    note_changes(worn);
    if (!baseline_.empty()) trends_.add(subject.cases, subject.leads, worn);

    for (std::size_t i = 0; i < subject.cases.size(); ++i, ++case_count_) {
        const JudgedCase& judged = subject.cases[i];
        const CaseResult& result = judged.result;
        count(result, std::array{&family.by_gate[result.gate], &family.places[place_number].by_gate[result.gate]});
        if (!was_examined(result.status)) continue;
        if (result.status < Status::known && !baseline_.passing.empty())
            passing_[figure_group(family.name, result)].add(result.metrics);
        for (const KnownFault& row : judged.rows) met_.insert(&row);

        const Sighting where{judged, case_count_, subject.variant, worn, family_number, place_number};
        for (std::size_t j = 0; j < result.findings.size(); ++j) {
            const Finding& finding = result.findings[j];
            if (finding.severity == Severity::info) continue;
            for (const KnownFault* row : judged.comparisons[j].rows()) met_.insert(row);
            const auto other_bone = subject.fault_bones.find({i, j});
            sites_.add(where, finding, j, judged.comparisons[j],
                       other_bone == subject.fault_bones.end() ? finding.bone : other_bone->second);
        }
        for (const KnownFault* row : judged.fixed)
            sites_.add(where, row->finding, 0, {Standing::fixed, row}, row->finding.bone);
    }
}

void Tally::write_sentences() {
    AxisSets everywhere;
    for (const FamilyDigest& family : digest_.families) everywhere.add(family.axes);
    const auto sentence = [&](const Site& site, const Scope& scope) {
        AxisSets examined;
        for (const std::string& name : scope.families) examined.add(digest_.families[family_numbers_[name]].axes);
        return scope_sentence(site.worst().finding, scope, examined, everywhere);
    };
    for (Site& site : digest_.sites) site.sentence = sentence(site, site.scope);
    for (Cause& cause : digest_.causes) cause.sentence = sentence(digest_.worst_site(cause), cause.scope);
}

Digest Tally::finish(bool is_whole) && {
    digest_.sites = std::move(sites_).finish();
    digest_.causes = group_into_causes(digest_.sites, changed_);
    digest_.trends = trends_.finish(digest_.causes, changed_, tolerance_);
    digest_.lacks_extents = has_garments_ && !has_extents_ && !baseline_.empty() && is_whole;
    write_sentences();
    for (const auto& [group, found] : passing_) {
        const auto accepted = baseline_.passing.find(group);
        if (accepted == baseline_.passing.end()) continue;
        if (accepted->second.analysis != found.analysis) digest_.has_earlier_passing_figures = true;
        for (Drift& drift : find_drift(group, accepted->second, found, tolerance_))
            digest_.drifts.push_back(std::move(drift));
    }
    for (const auto& [case_id, faults] : baseline_.known) {
        const bool is_met = std::ranges::any_of(faults, [&](const KnownFault& row) { return met_.contains(&row); });
        if (is_whole && digest_.errors.empty() && !is_met) digest_.stale_cases.push_back(case_id);
    }
    return std::move(digest_);
}

}  // namespace fitgate
