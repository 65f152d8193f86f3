#include "qa/report/markdown.h"

#include <fmt/format.h>

#include "qa/judge/phrases.h"
#include "qa/model/names.h"
#include "qa/report/quoting.h"

namespace fitgate {
namespace {

/// A titled list that stops at its budget, and then says how much it left out.
class Section {
public:
    Section(std::string_view title, std::size_t budget_bytes) : title_(title), budget_bytes_(budget_bytes) {}

    void add(const std::string& item) {
        if (left_out_ == 0 && body_.size() + item.size() <= budget_bytes_) {
            body_ += item;
        } else {
            ++left_out_;
        }
    }

    std::string text() const {
        if (body_.empty() && left_out_ == 0) return "";
        const std::string more = left_out_ == 0 ? "" : fmt::format("\n{} more are in `results.json`.\n", left_out_);
        return fmt::format("## {}\n\n{}{}\n", title_, body_, more);
    }

private:
    std::string title_;
    std::size_t budget_bytes_;
    std::string body_;
    std::size_t left_out_ = 0;
};

std::string example_line(std::string_view label, const Example& example) {
    return fmt::format("- {}: {}: {}\n", label, markdown_text(example.judged.result.id()),
                       markdown_text(example_text(example)));
}

std::string where_it_is_seen(const Cause& cause) {
    constexpr std::size_t most_clips_named = 8;
    std::vector<std::string> clips;
    for (const auto& [clip, frames] : cause.frames_by_clip)
        clips.insert(clip == rest_clip_name ? clips.begin() : clips.end(), clip);
    const Finding& worst = cause.worst.finding;
    return fmt::format("- Worst in frame {} at ({:.2f}, {:.2f}, {:.2f}) m. Seen in {}, as `{}`.\n", worst.frame,
                       worst.position_m.x(), worst.position_m.y(), worst.position_m.z(),
                       markdown_text(few_of(clips, most_clips_named)), fmt::join(cause.codes, "`, `"));
}

std::string failing_cause(const RunRecord& record, const Cause& cause, std::size_t number, bool with_pictures) {
    const bool has_suite = record.heading.has_suite();
    std::string text =
        fmt::format("### {}. {}{}\n\n", number, has_suite ? fmt::format("{}: ", to_string(cause.standing)) : "",
                    markdown_text(cause_headline(record.heading, cause)));
    if (with_pictures && !cause.image_before.empty()) text += fmt::format("![As accepted]({})\n", cause.image_before);
    if (with_pictures && !cause.image.empty())
        text += fmt::format("![Fault {}, marked in red]({})\n\n", number, cause.image);
    text += has_suite ? example_line("Worst", cause.worst) : where_it_is_seen(cause);
    if (const KnownFault* accepted = cause.worst.accepted; accepted != nullptr) {
        text += fmt::format("- Accepted there: {}\n",
                            markdown_text(fmt::format("{} at {}: {}", figures_text(accepted->finding.figures),
                                                      accepted->finding.bone, accepted->reason)));
    }
    const Example& to_repeat = has_suite ? cause.smallest : cause.worst;
    if (to_repeat.case_number != cause.worst.case_number) text += example_line("Smallest", to_repeat);
    text += fmt::format("- Try: {}\n\n", markdown_text(cause.worst.finding.remedy));
    return text + markdown_code_block(shell_command(record.reproduce(to_repeat.judged.result))) + "\n";
}

std::string listed_cause(const RunHeading& heading, const Cause& cause, bool with_pictures) {
    const KnownFault* accepted = cause.worst.accepted;
    const std::string& image = cause.image.empty() ? cause.image_before : cause.image;
    return fmt::format("- {}{} {}{}{}\n", markdown_text(cause_headline(heading, cause)), heading.has_suite() ? "." : "",
                       markdown_text(accepted == nullptr ? cause.worst.finding.remedy : "Reason: " + accepted->reason),
                       cause.has_earlier_figures ? earlier_figures_remark : "",
                       with_pictures && !image.empty() ? " [Picture](" + image + ")" : "");
}

/// `budget_bytes` is for the failures, and a fifth of it for each other list.
std::string findings_text(const RunRecord& record, std::size_t budget_bytes, bool with_pictures) {
    const Digest& digest = record.digest;
    const std::size_t fifth = budget_bytes / 5;
    Section errors("Errors", fifth);
    Section faults("Faults, worst first", budget_bytes);
    Section known("Known failures", fifth);
    Section fixed("Fixed; `fitgate accept` retires them", fifth);
    Section warnings("Warnings", fifth);
    Section drifts("Passing figures that drifted", fifth);
    Section stale("In the baseline but no longer examined; `fitgate accept` retires them", fifth / 2);
    for (const ErrorGroup& error : digest.errors) {
        errors.add(fmt::format("- {}{}: {}\n", markdown_text(error.first_case),
                               error.cases == 1 ? "" : fmt::format(" and {} more", error.cases - 1),
                               markdown_text(error.reason)));
    }
    for (std::size_t i = 0; i < digest.causes.size(); ++i) {
        const Cause& cause = digest.causes[i];
        if (cause.fails()) faults.add(failing_cause(record, cause, i + 1, with_pictures));
        if (cause.standing == Standing::known) known.add(listed_cause(record.heading, cause, with_pictures));
        if (cause.standing == Standing::fixed) fixed.add(listed_cause(record.heading, cause, with_pictures));
        if (cause.standing == Standing::none) warnings.add(listed_cause(record.heading, cause, with_pictures));
    }
    for (const Drift& drift : digest.drifts) {
        drifts.add(fmt::format("- {}: {} from {} to {}\n", markdown_text(drift.group), markdown_text(drift.figure),
                               drift.accepted, rounded_figure(drift.figure, drift.found)));
    }
    for (const std::string& case_id : digest.stale_cases) stale.add("- " + markdown_text(case_id) + "\n");
    return errors.text() + faults.text() + fixed.text() + known.text() + drifts.text() + warnings.text() + stale.text();
}

std::string opening_text(const RunRecord& record) {
    const RunHeading& heading = record.heading;
    if (!heading.has_suite()) {
        std::string text = "# " + verdict_line(record.digest) + "\n\n";
        for (const SubjectRecord& subject : record.subjects)
            text += "Subject: " + markdown_text(fmt::format("{:.500}", subject.name)) + "\n\n";
        return text;
    }
    std::size_t subjects = 0;
    for (const FamilyDigest& family : record.digest.families) subjects += family.subjects;
    std::string scope = fmt::format("Suite {}: {}", heading.suite, count_with_noun(subjects, "subject"));
    if (!heading.filters.empty()) scope += ", only cases like " + join(heading.filters, " or ");
    if (!heading.shard.empty()) scope += ", only shard " + heading.shard;
    return fmt::format("# {}\n\n{}. {}\n\n", verdict_line(record.digest), markdown_text(fmt::format("{:.500}", scope)),
                       markdown_text(fmt::format("{:.1000}", join(heading.notes, " "))));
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
    Section notes("Notes", budget_bytes);
    for (const SubjectRecord& subject : record.subjects) {
        for (const std::string& note : subject.notes)
            notes.add("- " + markdown_text(record.subjects.size() == 1 ? note : subject.name + ": " + note) + "\n");
    }
    return notes.text();
}

std::string families_table(const RunRecord& record) {
    constexpr std::size_t budget_bytes = 200'000;
    Section table("What was examined", budget_bytes);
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
    return table.text();
}

}  // namespace

std::string report_markdown(const RunRecord& record) {
    constexpr std::size_t budget_bytes = 300'000;
    const bool is_of_one =
        record.subjects.size() == 1 && record.digest.families.size() == 1 && record.digest.families[0].subjects == 1;
    const std::string notes = notes_text(record, budget_bytes / 6);
    const std::string findings = findings_text(record, budget_bytes, true);
    std::string text = opening_text(record) + (is_of_one ? notes + findings + subject_tables(record)
                                                         : findings + families_table(record) + notes);
    if (!record.contact_sheet.empty()) text += fmt::format("![The subjects]({})\n\n", record.contact_sheet);
    return text + "Limits: " + markdown_text(figures_text(record.heading.limits)) +
           ".\n\nSkinning is linear, and cloth is not simulated. Tucked edges and contacts from outside are listed "
           "only in `results.json`.\n";
}

std::string summary_markdown(const RunRecord& record) {
    constexpr std::size_t budget_bytes = 20'000;
    return opening_text(record) + findings_text(record, budget_bytes, false) + "Pictures are in `index.html`." +
           (record.heading.has_suite() ? " To accept these results, download `results.json` and `images`, and run "
                                         "`fitgate accept FOLDER --reason TEXT`.\n"
                                       : "\n");
}

}  // namespace fitgate
