#include "qa/report/sweep/sweep_junit.h"

#include <fmt/format.h>

#include "qa/report/junit.h"
#include "qa/report/quoting.h"

namespace fitgate {
namespace {

CaseResult grouped_case(const SweepRecord& record, const std::string& family, const std::string& gate,
                        const BoardCell& cell, std::size_t most_causes) {
    const Status status = cell.cases.worst();
    CaseResult result{family, "*", gate, status,
                      fmt::format("{}: {} of {} cases", to_string(status), cell.cases[status], cell.cases.total())};
    if (status == Status::error) result.reason += "; report.md gives the reasons";
    for (const std::size_t number : cell.causes) {
        const SweepCause& cause = record.digest.causes[number];
        if (cause.standing < Standing::known || result.findings.size() == most_causes) break;
        const std::string command = shell_command(record.reproduce(cause.smallest.judged.result));
        result.findings.push_back(
            {.code = std::string(to_string(cause.standing)),
             .severity = cause.fails() || status == Status::known ? Severity::fail : Severity::warn,
             .message =
                 fmt::format("{:.400}{}.", cause.sentence, cause.has_earlier_figures ? earlier_figures_remark : ""),
             .remedy = fmt::format("Run: {:.400}", command),
             .image = cause.image});
    }
    return result;
}

}  // namespace

std::string grouped_junit_xml(const SweepRecord& record, const Path& folder) {
    const Digest& digest = record.digest;
    const std::size_t most_groups = digest.families.size() * digest.gates.size();
    const std::size_t most_causes =
        std::clamp<std::size_t>(most_junit_tests / std::max<std::size_t>(most_groups, 1), 1, 20);
    RunRecord grouped;
    std::map<std::string, BoardCell> by_gate;
    for (const FamilyDigest& family : digest.families) {
        for (const auto& [gate, cell] : family.by_gate) {
            if (most_groups <= most_junit_tests) {
                grouped.cases.push_back(grouped_case(record, family.name, gate, cell, most_causes));
                continue;
            }
            BoardCell& sum = by_gate[gate];
            sum.causes.insert(cell.causes.begin(), cell.causes.end());
            for (std::size_t i = 0; i < sum.cases.counts.size(); ++i) sum.cases.counts[i] += cell.cases.counts[i];
        }
    }
    constexpr std::size_t most_causes_of_a_gate = 200;
    for (const auto& [gate, cell] : by_gate)
        grouped.cases.push_back(grouped_case(record, "*", gate, cell, most_causes_of_a_gate));
    // Jenkins fails a build whose report has no test.
    if (grouped.cases.empty()) grouped.cases.push_back({"*", "*", "suite", Status::skipped, "this shard has no cases"});
    return junit_xml(grouped, folder);
}

}  // namespace fitgate
