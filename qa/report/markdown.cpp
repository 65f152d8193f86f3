#include "qa/report/markdown.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/judge/causes.h"
#include "qa/judge/phrases.h"
#include "qa/model/names.h"
#include "qa/report/quoting.h"
#include "qa/report/sweep/sweep_record.h"

namespace fitgate {
namespace {

void add_once(std::vector<std::string>& list, const std::string& item) {
    if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
}

std::string headline_of(const RunRecord& record, const Cause& cause) {
    const CaseResult& result = record.cases[cause.findings[0].case_index];
    const std::string& message = finding_at(record.cases, cause.findings[0]).message;
    return markdown_text(result.clip == rest_clip_name ? message : result.clip + ": " + message);
}

std::string fault_section(const RunRecord& record, const Cause& cause, int number, const Reproduction& reproduce) {
    constexpr std::size_t most_clips_named = 8;
    const Finding& worst = finding_at(record.cases, cause.findings[0]);
    std::vector<std::string> clips;
    std::vector<std::string> codes;
    for (const FindingRef& ref : cause.findings) {
        if (finding_at(record.cases, ref).severity != cause.severity) continue;
        add_once(clips, record.cases[ref.case_index].clip);
        add_once(codes, finding_at(record.cases, ref).code);
    }
    std::stable_partition(clips.begin(), clips.end(), [](const std::string& clip) { return clip == rest_clip_name; });

    std::string text = fmt::format("### {}. {}\n\n", number, headline_of(record, cause));
    if (!worst.image.empty()) text += fmt::format("![Fault {}, marked in red]({})\n\n", number, worst.image);
    text += fmt::format("**Try:** {}\n\n", markdown_text(worst.remedy));
    text += fmt::format("Worst in frame {} at ({:.2f}, {:.2f}, {:.2f}) m. Seen in {}, as `{}`.\n\n", worst.frame,
                        worst.position_m.x(), worst.position_m.y(), worst.position_m.z(),
                        markdown_text(few_of(clips, most_clips_named)), join(codes, "`, `"));
    return text + markdown_code_block(shell_command(reproduce(record.cases[cause.findings[0].case_index]))) + "\n";
}

std::string causes_sections(const RunRecord& record, const Reproduction& reproduce) {
    constexpr int most_in_full = 40;
    std::string faults;
    std::string more_faults;
    std::string warnings;
    int number = 0;
    for (const Cause& cause : group_by_cause(record.cases)) {
        if (cause.severity == Severity::fail && number < most_in_full) {
            faults += fault_section(record, cause, ++number, reproduce);
            continue;
        }
        const Finding& worst = finding_at(record.cases, cause.findings[0]);
        (cause.severity == Severity::fail ? more_faults : warnings) +=
            fmt::format("- {} {}{}\n", headline_of(record, cause), markdown_text(worst.remedy),
                        worst.image.empty() ? "" : " [Picture](" + worst.image + ")");
    }
    std::string errors;
    for (const CaseResult& result : record.cases) {
        if (result.status == Status::error)
            errors += fmt::format("- {}\n", markdown_text(result.id() + ": " + result.reason));
    }
    std::string text;
    if (!errors.empty()) text += "## Errors\n\n" + errors + "\n";
    if (!faults.empty()) text += "## Faults, worst first\n\n" + faults;
    if (!more_faults.empty()) text += "## Smaller faults\n\n" + more_faults + "\n";
    if (!warnings.empty()) text += "## Warnings\n\n" + warnings + "\n";
    return text;
}

std::string examined_section(const RunRecord& record) {
    std::string text = "## What was examined\n\n";
    for (const SubjectRecord& subject : record.subjects) {
        text += "| Part | Role | Kind | Triangles |\n|---|---|---|---:|\n";
        for (const PartRecord& part : subject.parts)
            text +=
                fmt::format("| {} | {} | {} | {} |\n", markdown_text(part.name), part.role, part.kind, part.triangles);
        text += "\n";
    }
    text += "| Clip | Gate | Status | Figures |\n|---|---|---|---|\n";
    for (const CaseResult& result : record.cases) {
        text +=
            fmt::format("| {} | {} | {} | {} |\n", markdown_text(result.clip), result.gate, to_string(result.status),
                        markdown_text(result.reason.empty() ? figures_text(result.metrics) : result.reason));
    }
    return text + "\nLimits: " + markdown_text(figures_text(record.limits)) +
           ".\n\nSkinning is linear, and cloth is not simulated. Tucked edges and contacts from outside are listed "
           "only in `results.json`.\n";
}

}  // namespace

std::string verdict_line(const RunRecord& record) {
    const std::vector<Cause> causes = group_by_cause(record.cases);
    const auto faults = std::count_if(causes.begin(), causes.end(),
                                      [](const Cause& cause) { return cause.severity == Severity::fail; });
    StatusCounts cases;
    for (const CaseResult& result : record.cases) ++cases[result.status];
    const Status worst = cases.worst();
    const char* verdict = worst == Status::fail                                ? "FAIL"
                          : worst == Status::error || worst == Status::skipped ? "ERROR"
                                                                               : "PASS";
    return fmt::format("{}: {}, {}. Cases: {}.", verdict, count_with_noun(faults, "fault"),
                       count_with_noun(causes.size() - faults, "warning"), case_counts_text(cases));
}

std::string markdown_report(const RunRecord& record, const Reproduction& reproduce) {
    std::string text = "# " + verdict_line(record) + "\n\n";
    for (const SubjectRecord& subject : record.subjects) {
        text += "Subject: " + markdown_text(subject.name) + "\n\n";
        for (const std::string& note : subject.notes) text += "> " + markdown_text(note) + "\n\n";
    }
    return text + causes_sections(record, reproduce) + examined_section(record);
}

}  // namespace fitgate
