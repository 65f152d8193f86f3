#include "qa/report/next_commands.h"

#include "qa/judge/fault_views.h"
#include "qa/report/quoting.h"

namespace fitgate {

std::string rerun_command(const RunRecord& record, const Example& example) {
    return shell_command(record.reproduce(example.judged.result));
}

std::string export_command(const RunHeading& heading, const Example& example) {
    const Finding& finding = example.finding;
    if (!heading.has_suite() || example.comparison.standing == Standing::fixed ||
        gate_of(finding) != example.judged.result.gate || (finding.inner.empty() && finding.outer.empty()))
        return "";
    return shell_command(std::vector<std::string>{"fitgate", "export", heading.suite,
                                                  "--case=" + example.judged.result.id(), "--finding",
                                                  std::to_string(example.finding_number + 1), "-o", "fault.glb"});
}

std::string accept_command(const RunRecord& record, const Cause& cause) {
    if (!record.heading.has_suite() || cause.standing == Standing::none) return "";
    std::error_code ignored;
    const std::string folder = std::filesystem::proximate(record.folder, ignored).generic_string();
    return shell_command(std::vector<std::string>{"fitgate", "accept", folder.starts_with('-') ? "./" + folder : folder,
                                                  "--cause", cause.id, "--reason"});
}

std::string fix_command(const RunRecord& record, const Cause& cause) {
    if (!cause.fails() || cause.diagnosis.blame >= Blame::binding ||
        std::ranges::none_of(cause.scope.codes, [](const std::string& code) { return is_view_code(code); }))
        return "";
    std::vector<std::string> words = record.digest.worst_site(cause).worst().variant.arguments;
    if (words.empty()) return "";
    if (record.heading.has_suite()) words.insert(words.begin(), record.heading.suite);
    words.insert(words.begin(), {"fitgate", "fix"});
    words.insert(words.end(), {"--out", "fixed"});
    return shell_command(words);
}

}  // namespace fitgate
