#include "qa/report/sweep/sweep_markdown.h"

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

std::string headline_for(const SweepCause& cause) {
    return fmt::format("{} ({})", markdown_text(cause.sentence), count_with_noun(cause.cases, "case"));
}

std::string example_line(std::string_view label, const Example& example) {
    return fmt::format("- {}: {}: {}\n", label, markdown_text(example.judged.result.id()),
                       markdown_text(example_text(example)));
}

std::string failing_cause(const SweepRecord& record, const SweepCause& cause, std::size_t number, bool with_pictures) {
    std::string text = fmt::format("### {}. {}: {}\n\n", number, to_string(cause.standing), headline_for(cause));
    if (with_pictures && !cause.image_before.empty()) text += fmt::format("![As accepted]({})\n", cause.image_before);
    if (with_pictures && !cause.image.empty())
        text += fmt::format("![Fault {}, marked in red]({})\n\n", number, cause.image);
    text += example_line("Worst", cause.worst);
    if (const KnownFault* accepted = cause.worst.accepted; accepted != nullptr) {
        text += fmt::format("- Accepted there: {}\n",
                            markdown_text(fmt::format("{} at {}: {}", figures_text(accepted->finding.figures),
                                                      accepted->finding.bone, accepted->reason)));
    }
    if (cause.smallest.case_number != cause.worst.case_number) text += example_line("Smallest", cause.smallest);
    text += fmt::format("- Try: {}\n\n", markdown_text(cause.worst.finding.remedy));
    return text + markdown_code_block(shell_command(record.reproduce(cause.smallest.judged.result))) + "\n";
}

std::string listed_cause(const SweepCause& cause, bool with_pictures) {
    const KnownFault* accepted = cause.worst.accepted;
    const std::string& image = cause.image.empty() ? cause.image_before : cause.image;
    return fmt::format("- {}. {}{}{}\n", headline_for(cause),
                       markdown_text(accepted == nullptr ? cause.worst.finding.remedy : "Reason: " + accepted->reason),
                       cause.has_earlier_figures ? earlier_figures_remark : "",
                       with_pictures && !image.empty() ? " [Picture](" + image + ")" : "");
}

/// `budget_bytes` is for the failures, and a fifth of it for each other list.
std::string findings_text(const SweepRecord& record, std::size_t budget_bytes, bool with_pictures) {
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
        const SweepCause& cause = digest.causes[i];
        if (cause.fails()) faults.add(failing_cause(record, cause, i + 1, with_pictures));
        if (cause.standing == Standing::known) known.add(listed_cause(cause, with_pictures));
        if (cause.standing == Standing::fixed) fixed.add(listed_cause(cause, with_pictures));
        if (cause.standing == Standing::none) warnings.add(listed_cause(cause, with_pictures));
    }
    for (const Drift& drift : digest.drifts) {
        drifts.add(fmt::format("- {}: {} from {} to {}\n", markdown_text(drift.group), markdown_text(drift.figure),
                               drift.accepted, rounded_figure(drift.figure, drift.found)));
    }
    for (const std::string& case_id : digest.stale_cases) stale.add("- " + markdown_text(case_id) + "\n");
    return errors.text() + faults.text() + fixed.text() + known.text() + drifts.text() + warnings.text() + stale.text();
}

std::string opening_text(const SweepRecord& record) {
    const SweepHeading& heading = record.heading;
    std::size_t subjects = 0;
    for (const FamilyDigest& family : record.digest.families) subjects += family.subjects;
    std::string scope = fmt::format("Suite {}: {}", heading.suite, count_with_noun(subjects, "subject"));
    if (!heading.filters.empty()) scope += ", only cases like " + join(heading.filters, " or ");
    if (!heading.shard.empty()) scope += ", only shard " + heading.shard;
    return fmt::format("# {}\n\n{}. {}\n\n", verdict_line(record.digest), markdown_text(fmt::format("{:.500}", scope)),
                       markdown_text(fmt::format("{:.1000}", join(heading.notes, " "))));
}

std::string families_table(const SweepRecord& record) {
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
    Section notes("Notes", budget_bytes / 4);
    for (const SubjectRecord& subject : record.subjects) {
        for (const std::string& note : subject.notes)
            notes.add("- " + markdown_text(subject.name + ": " + note) + "\n");
    }
    return table.text() + notes.text();
}

}  // namespace

std::string sweep_markdown(const SweepRecord& record) {
    constexpr std::size_t budget_bytes = 300'000;
    std::string text = opening_text(record) + findings_text(record, budget_bytes, true) + families_table(record);
    if (!record.contact_sheet.empty()) text += fmt::format("![The subjects]({})\n\n", record.contact_sheet);
    return text + "Limits: " + markdown_text(figures_text(record.heading.limits)) +
           ".\n\nSkinning is linear, and cloth is not simulated.\n";
}

std::string sweep_summary(const SweepRecord& record) {
    constexpr std::size_t budget_bytes = 20'000;
    return opening_text(record) + findings_text(record, budget_bytes, false) +
           "Pictures are in `index.html`. To accept these results, download `results.json` and `images`, and run "
           "`fitgate accept FOLDER --reason TEXT`.\n";
}

}  // namespace fitgate
