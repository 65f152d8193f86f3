#include "qa/report/run_record.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/json.h"
#include "qa/judge/phrases.h"
#include "qa/judge/trends.h"
#include "qa/model/names.h"

namespace fitgate {

SubjectRecord describe_subject(const Dressed& dressed) {
    SubjectRecord subject{dressed.character().name, {}, dressed.notes()};
    for (const Part* part : dressed.parts()) {
        subject.parts.push_back({part->name, part->declared.culled ? "culled skin" : std::string(to_string(part->role)),
                                 part->mesh.triangles.size(), std::string(to_string(kind_of(*part)))});
        subject.worn.garment_of_part[part->name] = part->garment.empty() ? part->name : part->garment;
    }
    subject.worn.subject = subject.name;
    return subject;
}

double rounded_figure(std::string_view name, double value) {
    return rounded_to(value, name.ends_with("_mm2")                         ? 1
                             : name.ends_with("_mm")                        ? 2
                             : name.ends_with("_m") || name.ends_with("_s") ? 4
                                                                            : 6);
}

std::string site_headline(const RunHeading& heading, const Site& site) {
    if (heading.has_suite())
        return fmt::format("{} ({})", site.sentence, count_with_noun(site.scope.case_numbers.size(), "case"));
    const std::string& clip = site.worst().judged.result.clip;
    return (clip == rest_clip_name ? "" : clip + ": ") + site.worst().finding.message;
}

std::string diagnosis_text(const Cause& cause) {
    const Diagnosis& diagnosis = cause.diagnosis;
    if (cause.standing == Standing::fixed) return cause.sentence + ".";
    return (diagnosis.clip == rest_clip_name || diagnosis.blame == Blame::loss ? "" : diagnosis.clip + ": ") +
           diagnosis.message;
}

std::string other_changes_text(const Digest& digest) {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> changes;
    for (const Trend& trend : digest.trends) {
        const auto is_its = [&](const Cause& cause) { return cause.fails() && cause.garment == trend.garment; };
        if (trend.direction != Trend::Direction::same && std::ranges::none_of(digest.causes, is_its))
            changes.push_back(fmt::format("{:.100} is {}", trend.garment, trend_text(trend)));
    }
    return changes.empty() ? "" : few_of(changes, most_named, "; ") + ".";
}

std::string case_counts_text(const StatusCounts& cases) {
    std::vector<std::string> counts;
    for (const Status status :
         {Status::error, Status::fail, Status::known, Status::warn, Status::pass, Status::skipped}) {
        if (cases[status] > 0) counts.push_back(fmt::format("{} {}", cases[status], to_string(status)));
    }
    return counts.empty() ? "none" : join(counts);
}

std::string verdict_line(const Digest& digest) {
    const auto causes = [&](Standing lowest, Standing highest) {
        return std::count_if(digest.causes.begin(), digest.causes.end(),
                             [&](const Cause& cause) { return cause.standing >= lowest && cause.standing <= highest; });
    };
    std::vector<std::string> kinds{count_with_noun(causes(Standing::moved, Standing::fresh), "fault")};
    for (const Standing standing : {Standing::known, Standing::fixed}) {
        if (const auto count = causes(standing, standing); count > 0)
            kinds.push_back(fmt::format("{} {}", count, to_string(standing)));
    }
    kinds.push_back(count_with_noun(causes(Standing::none, Standing::none), "warning"));
    if (!digest.drifts.empty()) kinds.push_back(fmt::format("{} drifted", digest.drifts.size()));

    const Status worst = digest.cases.worst();
    const char* verdict = worst == Status::fail      ? "FAIL"
                          : worst == Status::error   ? "ERROR"
                          : worst == Status::skipped ? "NOTHING EXAMINED"
                                                     : "PASS";
    return fmt::format("{}: {}. Cases: {}.", verdict, join(kinds), case_counts_text(digest.cases));
}

std::string earlier_analysis_note(const Digest& digest) {
    std::vector<std::string> kinds;
    if (const auto count = std::ranges::count(digest.sites, true, &Site::has_earlier_figures); count > 0)
        kinds.push_back(count_with_noun(count, "known fault"));
    if (digest.has_earlier_passing_figures) kinds.emplace_back("passing cases");
    if (kinds.empty() && !digest.lacks_extents) return "";
    if (kinds.empty())
        return "The baseline does not say what each garment covers, so a loss may go unseen; fitgate accept records "
               "that.";
    return fmt::format(
        "The baseline's figures for {} are from an earlier analysis, and were not compared; fitgate accept renews "
        "them.",
        join(kinds, " and for "));
}

std::string figures_text(const Figures& figures) {
    std::vector<std::string> items;
    for (const auto& [name, value] : figures) items.push_back(fmt::format("{} {}", name, rounded_figure(name, value)));
    return join(items);
}

std::string example_text(const Example& example) {
    if (!example.finding.message.empty()) return example.finding.message;
    return fmt::format("{} no longer fails here.", example.finding.code);
}

}  // namespace fitgate
