#include "qa/report/markdown.h"

#include <fmt/format.h>

#include "qa/judge/phrases.h"
#include "qa/model/names.h"
#include "qa/report/markdown_pieces.h"
#include "qa/report/next_commands.h"
#include "qa/report/quoting.h"

namespace fitgate {
namespace {

std::string example_line(std::string_view label, const Example& example) {
    return fmt::format("- {}: {}: {}\n", label, markdown_text(example.judged.result.id()),
                       markdown_text(example_text(example)));
}

std::string where_it_is_seen(const Site& site) {
    constexpr std::size_t most_clips_named = 8;
    std::vector<std::string> clips;
    for (const auto& [clip, frames] : site.scope.frames_by_clip)
        clips.insert(clip == rest_clip_name ? clips.begin() : clips.end(), clip);
    const Finding& worst = site.worst().finding;
    return fmt::format("- Worst in frame {} at ({:.2f}, {:.2f}, {:.2f}) m. Seen in {}, as `{}`.\n", worst.frame,
                       worst.position_m.x(), worst.position_m.y(), worst.position_m.z(),
                       markdown_text(few_of(clips, most_clips_named)), fmt::join(site.scope.codes, "`, `"));
}

std::string failing_site(const RunRecord& record, const Cause& cause, const Site& site) {
    const bool has_suite = record.heading.has_suite();
    const Example& worst = site.worst();
    std::string text = fmt::format("#### {}{}\n\n", has_suite ? fmt::format("{}: ", to_string(site.standing)) : "",
                                   markdown_text(site_headline(record.heading, site)));
    if (!worst.shown.image_before.empty()) text += fmt::format("![As accepted]({})\n", worst.shown.image_before);
    if (!worst.shown.image.empty()) text += fmt::format("![In this run]({})\n\n", worst.shown.image);
    text += has_suite ? example_line("Worst", worst) : where_it_is_seen(site);
    if (const KnownFault* accepted = worst.comparison.accepted; accepted != nullptr) {
        text += fmt::format("- Accepted there: {}\n",
                            markdown_text(fmt::format("{} at {}: {}", figures_text(accepted->finding.figures),
                                                      accepted->finding.bone, accepted->reason)));
    }
    const Example& to_repeat = has_suite ? site.smallest : worst;
    if (to_repeat.case_number != worst.case_number) text += example_line("Smallest", to_repeat);
    // Where a mesh is bound wrongly, the advice for each of its effects would mislead.
    if (cause.diagnosis.blame != Blame::binding && &site != &record.digest.sites[cause.sites[0]])
        text += fmt::format("- Try: {}\n", markdown_text(worst.finding.remedy));
    return text + "\n" + markdown_code_block(rerun_command(record, to_repeat)) + "\n";
}

std::string listed_site(const RunHeading& heading, const Site& site) {
    const Example& worst = site.worst();
    const KnownFault* accepted = worst.comparison.accepted;
    return fmt::format("- {}{} {}{}{}{}\n", markdown_text(site_headline(heading, site)), heading.has_suite() ? "." : "",
                       markdown_text(accepted == nullptr ? worst.finding.remedy : "Reason: " + accepted->reason),
                       site.has_earlier_figures ? earlier_figures_remark : "",
                       worst.shown.image_before.empty() ? "" : " [Before](" + worst.shown.image_before + ")",
                       worst.shown.image.empty() ? "" : " [Picture](" + worst.shown.image + ")");
}

/// `budget_bytes` is for the failures, and a fifth of it for each other list.
std::string findings_text(const RunRecord& record, std::size_t budget_bytes) {
    const Digest& digest = record.digest;
    const std::size_t fifth = budget_bytes / 5;
    BoundedList faults(budget_bytes);
    std::map<Standing, BoundedList> lists;
    for (std::size_t i = 0; i < digest.causes.size(); ++i) {
        const Cause& cause = digest.causes[i];
        if (cause.fails())
            faults.add(fmt::format("### {}. {}", i + 1, cause_markdown(record, cause, "\n\n")) +
                       cause_commands_markdown(record, cause));
        for (const std::size_t number : cause.sites) {
            const Site& site = digest.sites[number];
            if (cause.fails()) {
                faults.add(failing_site(record, cause, site));
            } else {
                lists.try_emplace(cause.standing, fifth).first->second.add(listed_site(record.heading, site));
            }
        }
    }
    BoundedList drifts(fifth);
    for (const Drift& drift : digest.drifts) {
        drifts.add(fmt::format("- {}: {} from {} to {}\n", markdown_text(drift.group), markdown_text(drift.figure),
                               drift.accepted, rounded_figure(drift.figure, drift.found)));
    }
    BoundedList stale(fifth / 2);
    for (const std::string& case_id : digest.stale_cases) stale.add("- " + markdown_text(case_id) + "\n");
    const auto list = [&](Standing standing, const std::string& title) {
        return lists.try_emplace(standing, 0).first->second.under_heading(title);
    };
    return errors_markdown(digest, fifth).under_heading("Errors") + faults.under_heading("Faults, worst first") +
           trends_markdown(digest, fifth).under_heading("Garments, against the baseline") +
           list(Standing::fixed, "Fixed; `fitgate accept` retires them") + list(Standing::known, "Known failures") +
           drifts.under_heading("Passing figures that drifted") + list(Standing::none, "Warnings") +
           stale.under_heading("In the baseline but no longer examined; `fitgate accept` retires them");
}

/// Part by part and case by case.
std::string subject_tables(const RunRecord& record) {
    std::string text = "## What was examined\n\n";
    for (const SubjectRecord& subject : record.subjects) {
        if (!subject.parts.empty()) text += "| Part | Role | Kind | Triangles |\n|---|---|---|---:|\n";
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
    return text + "\n";
}

std::string notes_text(const RunRecord& record, std::size_t budget_bytes) {
    BoundedList notes(budget_bytes);
    for (const SubjectRecord& subject : record.subjects) {
        for (const std::string& note : subject.notes)
            notes.add("- " + markdown_text(record.subjects.size() == 1 ? note : subject.name + ": " + note) + "\n");
    }
    return notes.under_heading("Notes");
}

std::string families_table(const RunRecord& record) {
    constexpr std::size_t budget_bytes = 200'000;
    BoundedList table(budget_bytes);
    const std::vector<std::string>& gates = record.digest.gates;
    std::string rule = "|---|---:|";
    for (std::size_t i = 0; i < gates.size(); ++i) rule += "---|";
    table.add(fmt::format("| Family | Subjects | {} |\n{}\n", join(gates, " | "), rule));
    for (const FamilyDigest& family : record.digest.families) {
        std::string row = fmt::format("| {} | {} |", markdown_text(family.name), family.subjects);
        for (const std::string& gate : gates) {
            const auto cell = family.by_gate.find(gate);
            const StatusCounts cases = cell == family.by_gate.end() ? StatusCounts{} : cell->second.cases;
            row += cases.total() == 0
                       ? " |"
                       : fmt::format(" {} {}/{} |", to_string(cases.worst()), cases[cases.worst()], cases.total());
        }
        table.add(row + "\n");
    }
    return table.under_heading("What was examined");
}

}  // namespace

std::string report_markdown(const RunRecord& record) {
    constexpr std::size_t budget_bytes = 300'000;
    const bool is_of_one =
        record.subjects.size() == 1 && record.digest.families.size() == 1 && record.digest.families[0].subjects == 1;
    const std::string notes = notes_text(record, budget_bytes / 6);
    const std::string findings = findings_text(record, budget_bytes);
    std::string text =
        "# " + verdict_line(record.digest) + "\n\n" + scope_markdown(record) +
        (is_of_one ? notes + findings + subject_tables(record) : findings + families_table(record) + notes);
    if (!record.contact_sheet.empty()) text += fmt::format("![The subjects]({})\n\n", record.contact_sheet);
    return text + "Limits: " + markdown_text(figures_text(record.heading.limits)) +
           ".\n\nSkinning is linear, and cloth is not simulated. Tucked edges and contacts from outside are listed "
           "only in `results.json`.\n";
}

}  // namespace fitgate
