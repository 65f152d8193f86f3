#include "qa/report/markdown_pieces.h"

#include <fmt/format.h>

#include "qa/judge/phrases.h"
#include "qa/judge/trends.h"
#include "qa/model/names.h"
#include "qa/report/next_commands.h"
#include "qa/report/quoting.h"

namespace fitgate {

std::string scope_markdown(const RunRecord& record) {
    const RunHeading& heading = record.heading;
    if (!heading.has_suite()) {
        std::string text;
        for (const SubjectRecord& subject : record.subjects)
            text += "Subject: " + markdown_text(fmt::format("{:.500}", subject.name)) + "\n\n";
        return text;
    }
    std::size_t subjects = 0;
    for (const FamilyDigest& family : record.digest.families) subjects += family.subjects;
    std::string scope = fmt::format("Suite {}: {}", heading.suite, count_with_noun(subjects, "subject"));
    if (!heading.filters.empty()) scope += ", only cases like " + join(heading.filters, " or ");
    if (!heading.shard.empty()) scope += ", only shard " + heading.shard;
    return fmt::format("{}. {}\n\n", markdown_text(fmt::format("{:.500}", scope)),
                       markdown_text(fmt::format("{:.1000}", join(heading.notes, " "))));
}

std::string cause_markdown(const RunRecord& record, const Cause& cause, std::string_view gap) {
    const Trend* trend = record.digest.trend_of(cause.garment);
    return fmt::format(
        "**{}**{}{}{}\n\n", markdown_text(fmt::format("{:.200}", cause.garment)),
        trend == nullptr
            ? ""
            : ": " + trend_text(*trend) + (trend->direction == Trend::Direction::better ? ", but not everywhere" : ""),
        gap, markdown_text(fmt::format("{:.1000} {:.1000}", diagnosis_text(cause), cause.diagnosis.remedy)));
}

std::string cause_commands_markdown(const RunRecord& record, const Cause& cause) {
    const std::string fix = fix_command(record, cause);
    const std::string accept = accept_command(record, cause);
    return (fix.empty() ? "" : "To write a repaired copy:\n\n" + markdown_code_block(fix) + "\n") +
           (accept.empty() ? "" : "To accept it:\n\n" + markdown_code_block(accept + " 'Why it may stay'") + "\n");
}

BoundedList errors_markdown(const Digest& digest, std::size_t budget_bytes) {
    BoundedList errors(budget_bytes);
    for (const ErrorGroup& error : digest.errors) {
        errors.add(fmt::format("- {}{}: {}\n", markdown_text(error.first_case),
                               error.cases == 1 ? "" : fmt::format(" and {} more", error.cases - 1),
                               markdown_text(error.reason)));
    }
    return errors;
}

BoundedList trends_markdown(const Digest& digest, std::size_t budget_bytes) {
    BoundedList trends(budget_bytes);
    for (const Trend& trend : digest.trends)
        trends.add(fmt::format("- {}: {}\n", markdown_text(trend.garment), trend_text(trend)));
    return trends;
}

}  // namespace fitgate
