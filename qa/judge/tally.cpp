#include "qa/judge/tally.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/hash.h"
#include "qa/judge/cause_sentence.h"
#include "qa/judge/fault_tracker.h"
#include "qa/judge/finding_groups.h"

namespace fitgate {
namespace {

std::size_t number_in(std::vector<std::string>& names, const std::string& name) {
    const std::size_t number = std::find(names.begin(), names.end(), name) - names.begin();
    if (number == names.size()) names.push_back(name);
    return number;
}

/// New, worse and moved findings make one cause.
Standing class_of(Standing standing) {
    return std::min(standing, Standing::moved);
}

std::pair<double, double> size_of(const Finding& finding) {
    double greatest = 0;
    for (const auto& [name, value] : finding.figures) {
        if (name != past_frame_figure) greatest = std::max(greatest, value);
    }
    return {bulk_of(finding), greatest};
}

/// Without parts, only the code tells one fault from another.
const std::string& inner_or_code(const Finding& finding) {
    return finding.inner.empty() && finding.outer.empty() ? finding.code : finding.inner;
}

}  // namespace

std::string fault_id_of(const Finding& finding, const std::string& bone) {
    const std::string& inner = inner_or_code(finding);
    const std::string words = safe_file_name(fmt::format("{:.24}-{:.24}-{:.24}", inner, finding.outer, bone));
    return words + "-" + content_hash(fmt::format("{}\n{}\n{}", inner, finding.outer, bone)).substr(0, 8);
}

std::string figure_group(const std::string& family, const CaseResult& result) {
    return fmt::format("{}/{}/{}", family, result.clip, result.gate);
}

JudgedSubject::JudgedSubject(Variant place, std::vector<CaseResult> results, const Baseline& baseline, double tolerance)
    : variant(std::move(place)) {
    for (const std::vector<FindingRef>& group : group_findings(results)) {
        const std::string& bone = finding_at(results, group[0]).bone;
        for (const FindingRef& ref : group) {
            if (finding_at(results, ref).bone != bone) fault_bones[{ref.case_index, ref.finding_index}] = bone;
        }
    }
    cases = compare_with_baseline(std::move(results), baseline, tolerance);
}

/// `example` lacks its case, which is copied only if the cause keeps it.
std::size_t Tally::gather(const Example& example, const JudgedCase& judged, const Variant& variant,
                          const std::string& bone, Standing standing) {
    const Finding& finding = example.finding;
    const auto [entry, is_first] =
        cause_numbers_.try_emplace({inner_or_code(finding), finding.outer, bone, class_of(standing)}, gathered_.size());
    if (is_first) gathered_.push_back({{fault_id_of(finding, bone)}});
    Gathered& gathered = gathered_[entry->second];
    Cause& cause = gathered.cause;
    cause.standing = std::max(cause.standing, standing);
    if (standing == Standing::known && example.accepted->analysis < analysis_version) cause.has_earlier_figures = true;
    cause.codes.insert(finding.code);
    if (is_first || gathered.last_case != example.case_number) {
        gathered.last_case = example.case_number;
        ++cause.cases;
        ++cause.families[variant.family];
    }
    auto& frames =
        cause.frames_by_clip.try_emplace(judged.result.clip, finding.first_frame, finding.last_frame).first->second;
    frames = {std::min(frames.first, finding.first_frame), std::max(frames.second, finding.last_frame)};
    for (const AxisValue& value : variant.axes) cause.axes.add(value.axis, value.value);

    const auto keep_as = [&](Example& kept) {
        kept = example;
        kept.judged = judged;
        kept.family = variant.family;
    };
    const auto rank = [](const Finding& one) { return std::pair(!one.image.empty(), size_of(one)); };
    if (is_first || rank(finding) > rank(cause.worst.finding)) keep_as(cause.worst);
    // The rest pose is the quickest way to see a fault again.
    const double oddness = variant.oddness + (judged.result.clip == rest_clip_name ? 0 : 1e-3);
    if (is_first || oddness < gathered.least_oddness) {
        gathered.least_oddness = oddness;
        keep_as(cause.smallest);
    }
    return entry->second;
}

void Tally::add_error(const CaseResult& result) {
    const auto [entry, is_first] = error_numbers_.try_emplace(result.reason, digest_.errors.size());
    if (is_first) digest_.errors.push_back({result.reason, result.id()});
    ++digest_.errors[entry->second].cases;
}

void Tally::add(const JudgedSubject& subject) {
    const Variant& variant = subject.variant;
    const auto [entry, is_first] = family_numbers_.try_emplace(variant.family, digest_.families.size());
    if (is_first) digest_.families.push_back({variant.family});
    FamilyDigest& family = digest_.families[entry->second];
    ++family.subjects;
    for (const AxisValue& value : variant.axes) family.axes.add(value.axis, value.value);
    auto& place = family.by_place[{number_in(family.rows, variant.row), number_in(family.columns, variant.column)}];

    for (std::size_t i = 0; i < subject.cases.size(); ++i, ++case_count_) {
        const JudgedCase& judged = subject.cases[i];
        const CaseResult& result = judged.result;
        number_in(digest_.gates, result.gate);
        ++digest_.cases[result.status];
        const std::array cells{&family.by_gate[result.gate], &place[result.gate]};
        for (BoardCell* cell : cells) ++cell->cases[result.status];
        if (result.status == Status::error) add_error(result);
        if (!was_examined(result.status)) continue;
        if (result.status < Status::known && !baseline_.passing.empty())
            passing_[figure_group(variant.family, result)].add(result.metrics);
        for (const KnownFault& row : judged.rows) met_.insert(&row);

        for (std::size_t j = 0; j < result.findings.size(); ++j) {
            const Finding& finding = result.findings[j];
            if (finding.severity == Severity::info) continue;
            const auto [standing, accepted] = judged.comparisons[j];
            met_.insert(accepted);
            const auto other_bone = subject.fault_bones.find({i, j});
            const std::size_t cause =
                gather({{}, case_count_, finding, j, accepted}, judged, variant,
                       other_bone == subject.fault_bones.end() ? finding.bone : other_bone->second, standing);
            const auto depth = finding.figures.find("depth_mm");
            for (BoardCell* cell : cells) {
                cell->causes.insert(cause);
                if (depth != finding.figures.end()) cell->depth_mm = std::max(cell->depth_mm, depth->second);
            }
        }
        for (const KnownFault* fault : judged.fixed) {
            const std::size_t cause = gather({{}, case_count_, fault->finding, 0, fault}, judged, variant,
                                             fault->finding.bone, Standing::fixed);
            for (BoardCell* cell : cells) cell->causes.insert(cause);
        }
    }
}

/// A warning beside a failure of the same parts and bone is the edge of that failure, and is not listed again.
void Tally::rank_causes() {
    std::vector<std::size_t> stands_for(gathered_.size());
    std::vector<std::size_t> order;
    for (const auto& [key, number] : cause_numbers_) {
        stands_for[number] = number;
        for (const Standing graver : {Standing::known, Standing::moved}) {
            const auto other = cause_numbers_.find({std::get<0>(key), std::get<1>(key), std::get<2>(key), graver});
            if (std::get<3>(key) == Standing::none && other != cause_numbers_.end()) stands_for[number] = other->second;
        }
        if (stands_for[number] == number) order.push_back(number);
    }
    const auto rank = [&](std::size_t number) {
        const Cause& cause = gathered_[number].cause;
        return std::pair(class_of(cause.standing), size_of(cause.worst.finding));
    };
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return rank(a) > rank(b); });

    std::vector<std::size_t> ranks(gathered_.size());
    for (const std::size_t number : order) {
        ranks[number] = digest_.causes.size();
        digest_.causes.push_back(std::move(gathered_[number].cause));
    }
    const auto renumber = [&](std::map<std::string, BoardCell>& cells) {
        for (auto& [gate, cell] : cells) {
            std::set<std::size_t> causes;
            for (const std::size_t number : cell.causes) causes.insert(ranks[stands_for[number]]);
            cell.causes = std::move(causes);
        }
    };
    for (FamilyDigest& family : digest_.families) {
        renumber(family.by_gate);
        for (auto& [place, cells] : family.by_place) renumber(cells);
    }
}

Digest Tally::finish(bool is_whole) && {
    rank_causes();
    AxisSets everywhere;
    for (const FamilyDigest& family : digest_.families) everywhere.add(family.axes);
    for (Cause& cause : digest_.causes) {
        AxisSets examined;
        for (const auto& [name, cases] : cause.families) examined.add(digest_.families[family_numbers_[name]].axes);
        cause.sentence = cause_sentence(cause, examined, everywhere);
    }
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
