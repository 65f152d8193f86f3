#include "qa/command/conclusion.h"

#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/command/terminal.h"
#include "qa/io/text.h"
#include "qa/judge/trends.h"

namespace fitgate {
namespace {

void print_cause(const RunRecord& record, const Cause& cause, std::ostream& out) {
    constexpr std::size_t most_sites = 4;
    const Digest& digest = record.digest;
    if (record.heading.has_suite()) {
        const Trend* trend = digest.trend_of(cause.garment);
        out << coloured(fmt::format("{:5}", to_string(cause.standing)), out) << "  "
            << printable(cause.garment + (trend == nullptr ? "" : " is " + trend_text(*trend)) + ": " + cause.sentence)
            << "\n       " << printable(diagnosis_text(cause) + " " + cause.diagnosis.remedy) << '\n';
        return;
    }
    for (const std::size_t number : std::span(cause.sites).first(std::min(cause.sites.size(), most_sites))) {
        const Example& worst = digest.sites[number].worst();
        out << (number == cause.sites[0] ? coloured(std::string(to_string(worst.finding.severity)), out) : "    ")
            << "  " << printable(worst.judged.result.clip + ": " + worst.finding.message) << '\n';
    }
    if (cause.sites.size() > most_sites)
        out << fmt::format("      and {} more on {}\n", cause.sites.size() - most_sites, printable(cause.garment));
}

}  // namespace

int exit_code_for(const RunRecord& record) {
    const Status worst = record.digest.cases.worst();
    // A shard may happen to hold nothing to examine; its merge may not.
    if (worst == Status::error || (worst == Status::skipped && record.heading.shard.empty())) return exit_rejected;
    return worst == Status::fail ? exit_failed : exit_passed;
}

Reproduction whole_command(const Console& console) {
    return [words = console.words](const CaseResult&) { return words; };
}

void print_results(const RunRecord& record, const Console& console) {
    if (console.json == nullptr) return;
    *console.json << record.results_json;
    if (record.heading.has_suite())
        *console.json << std::ifstream(record.folder / "results.json", std::ios::binary).rdbuf();
}

int conclude(const RunRecord& record, const Console& console) {
    constexpr std::size_t most_printed = 10;
    const Digest& digest = record.digest;
    const bool has_suite = record.heading.has_suite();
    for (const SubjectRecord& subject : std::span(record.subjects).first(has_suite ? 0 : record.subjects.size())) {
        for (const std::string& note : subject.notes) console.err << "note: " << note << '\n';
    }
    for (const ErrorGroup& error : std::span(digest.errors).first(std::min(digest.errors.size(), most_printed)))
        console.err << printable(error.first_case + ": " + error.reason) << '\n';
    std::size_t listed = 0;
    for (const Cause& cause : digest.causes) {
        if ((has_suite && !cause.fails()) || ++listed > most_printed) continue;
        print_cause(record, cause, console.out);
    }
    if (listed > most_printed) console.out << "... and " << listed - most_printed << " more\n";
    if (const std::string changes = other_changes_text(digest); !changes.empty())
        console.out << printable(changes) << '\n';
    if (const std::string note = earlier_analysis_note(digest); !note.empty()) console.err << "note: " << note << '\n';
    console.out << coloured(verdict_line(digest), console.out)
                << "\nReport: " << (record.folder / (has_suite ? "index.html" : "report.md")).string() << '\n';
    print_results(record, console);
    return exit_code_for(record);
}

double write_timings(const Path& folder, std::chrono::steady_clock::time_point start, const Json& fields) {
    const double wall_s = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    Json json{{"schema", 1}};
    json.update(fields);
    json["wall_s"] = rounded_to(wall_s, 3);
    write_atomically(folder / "timings.json", to_text(json));
    return wall_s;
}

}  // namespace fitgate
