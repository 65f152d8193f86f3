#include "qa/report/run_record.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/json.h"
#include "qa/judge/phrases.h"
#include "qa/model/names.h"

namespace fitgate {

SubjectRecord describe_subject(const Dressed& dressed) {
    SubjectRecord subject{dressed.character().name, {}, dressed.notes()};
    for (const Part* part : dressed.parts()) {
        subject.parts.push_back({part->name, part->declared.culled ? "culled skin" : std::string(to_string(part->role)),
                                 part->mesh.triangles.size(), std::string(to_string(kind_of(*part)))});
    }
    return subject;
}

double rounded_figure(std::string_view name, double value) {
    return rounded_to(value, name.ends_with("_mm2")                         ? 1
                             : name.ends_with("_mm")                        ? 2
                             : name.ends_with("_m") || name.ends_with("_s") ? 4
                                                                            : 6);
}

std::string cause_headline(const RunHeading& heading, const Cause& cause) {
    if (heading.has_suite()) return fmt::format("{} ({})", cause.sentence, count_with_noun(cause.cases, "case"));
    const std::string& clip = cause.worst.judged.result.clip;
    return (clip == rest_clip_name ? "" : clip + ": ") + cause.worst.finding.message;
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
    if (const auto count = std::ranges::count(digest.causes, true, &Cause::has_earlier_figures); count > 0)
        kinds.push_back(count_with_noun(count, "known fault"));
    if (digest.has_earlier_passing_figures) kinds.emplace_back("passing cases");
    if (kinds.empty()) return "";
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

std::vector<std::string> export_words(const RunHeading& heading, const Cause& cause) {
    const Finding& finding = cause.worst.finding;
    if (!heading.has_suite() || cause.standing == Standing::fixed || (finding.inner.empty() && finding.outer.empty()))
        return {};
    return {"fitgate",     "export",
            heading.suite, "--case=" + cause.worst.judged.result.id(),
            "--finding",   std::to_string(cause.worst.finding_number + 1),
            "-o",          "fault.glb"};
}

}  // namespace fitgate
