#include "qa/cli/sweep_console.h"

#include <fstream>

#include <fmt/format.h>

#include "qa/io/text.h"

namespace fitgate {

void show_sweep_progress(const SweepProgress& progress, ProgressBar& bar) {
    if (progress.cases_run == 0) bar.skip_to(progress.subjects_done);
    bar.show(progress.subjects_done, progress.subjects);
}

int conclude_sweep(const SweepRecord& record, const Path& folder, const Console& console) {
    constexpr std::size_t most_printed = 10;
    const Digest& digest = record.digest;
    for (const ErrorGroup& error : std::span(digest.errors).first(std::min(digest.errors.size(), most_printed)))
        console.err << printable(error.first_case + ": " + error.reason) << '\n';
    std::size_t listed = 0;
    for (const SweepCause& cause : digest.causes) {
        if (cause.standing == Standing::none || ++listed > most_printed) continue;
        console.out << coloured(fmt::format("{:5}  ", to_string(cause.standing)), console.out)
                    << printable(cause.sentence) << '\n';
    }
    if (listed > most_printed) console.out << "... and " << listed - most_printed << " more\n";
    if (const std::string note = earlier_analysis_note(digest); !note.empty()) console.err << "note: " << note << '\n';
    console.out << coloured(verdict_line(digest), console.out) << "\nReport: " << (folder / "index.html").string()
                << '\n';
    // A sweep's cases are never all in memory.
    if (console.json != nullptr) *console.json << std::ifstream(folder / "results.json", std::ios::binary).rdbuf();

    const Status worst = digest.cases.worst();
    // A shard may happen to hold nothing to examine; its merge may not.
    if (worst == Status::error || (worst == Status::skipped && record.heading.shard.empty())) return exit_rejected;
    return worst == Status::fail ? exit_failed : exit_passed;
}

}  // namespace fitgate
