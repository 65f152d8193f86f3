#include "qa/cli/check_summary.h"

#include <ostream>

#include <fmt/format.h>

#include "qa/cli/terminal.h"
#include "qa/judge/causes.h"
#include "qa/report/markdown.h"
#include "qa/report/results_json.h"

namespace fitgate {

void print_check_summary(const RunRecord& record, const Path& folder, const Console& console) {
    constexpr std::size_t most_printed = 10;
    for (const std::string& note : record.subjects[0].notes) console.err << "note: " << note << '\n';
    for (const CaseResult& result : record.cases) {
        if (result.status == Status::error) console.err << result.id() << ": " << result.reason << '\n';
    }
    const std::vector<Cause> causes = group_by_cause(record.cases);
    for (const Cause& cause : std::span(causes).first(std::min(causes.size(), most_printed))) {
        const FindingRef& worst = cause.findings[0];
        console.out << fmt::format("{}  {}: {}\n", coloured(to_string(cause.severity), console.out),
                                   record.cases[worst.case_index].clip, finding_at(record.cases, worst).message);
    }
    if (causes.size() > most_printed) console.out << "... and " << causes.size() - most_printed << " more\n";
    console.out << coloured(verdict_line(record), console.out) << "\nReport: " << (folder / "report.md").string()
                << '\n';
    if (console.json != nullptr) *console.json << results_json(record);
}

}  // namespace fitgate
