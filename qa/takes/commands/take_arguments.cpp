#include "qa/takes/commands/take_arguments.h"

#include <ostream>

#include <fmt/format.h>

#include "qa/command/terminal.h"
#include "qa/takes/report/take_report.h"

namespace fitgate {

void TakeArguments::declare(Arguments& arguments) {
    arguments.option("--exchange", exchange, "The folder that takes pass through");
    arguments.option("--family", family, "A rig family's name or .json file (default: detected)");
    arguments.option("--rigs", rig_folders, "A folder of more rig families, beside the exchange folder's rigs/");
    arguments.option("--target", target, "The humanoid rig to move takes onto (default: the canonical one)");
    arguments.flag("--allow-no-mesh", allow_no_mesh, "Accept an FBX without a skinned mesh");
}

ExchangeSettings TakeArguments::settings() const {
    ExchangeSettings settings = read_exchange_settings(exchange);
    if (!target.empty()) settings.target = target;
    return settings;
}

TakeRigs TakeArguments::rigs() const {
    std::vector<Path> folders(rig_folders.begin(), rig_folders.end());
    std::error_code error;
    if (const Path own = Path(exchange) / "rigs"; std::filesystem::exists(own, error))
        folders.insert(folders.begin(), own);
    return load_take_rigs(settings().target, folders, family);
}

void EditArguments::declare(Arguments& arguments) {
    arguments.option("--range", range, "FIRST:LAST, to take only these frames; the take's first is 0");
    arguments.flag("--no-foot-lock", no_foot_lock, "Keep the legs' directions, and let the feet slide");
}

void print_intake(std::span<const IntakeRow> rows, std::ostream& out) {
    for (const IntakeRow& row : rows) {
        out << fmt::format("{} {:6} {}: {}\n", row.rule, intake_word(row.status), row.requirement, row.detail);
    }
}

void print_findings(std::span<const CaseResult> cases, Severity least, std::ostream& out) {
    constexpr std::size_t most_per_case = 20;
    for (const CaseResult& result : cases) {
        if (result.status == Status::error || (result.status == Status::skipped && least == Severity::info)) {
            out << to_string(result.status) << ' ' << result.id() << ": " << result.reason << '\n';
        }
        std::size_t count = 0;
        std::string_view last_remedy;
        for (const Finding& finding : result.findings) {
            if (finding.severity < least || ++count > most_per_case) continue;
            out << fmt::format("{}  {}: {} [{}]\n", coloured(to_string(finding.severity), out), result.clip,
                               finding.message, finding.code);
            if (!finding.remedy.empty() && finding.remedy != last_remedy) out << "      " << finding.remedy << '\n';
            last_remedy = finding.remedy;
        }
        if (count > most_per_case) out << "... and " << count - most_per_case << " more\n";
    }
}

int conclude_take_gate(Examination examination, const std::string& folder, const Console& console) {
    const RunRecord record = report_alone({std::move(examination)}, folder, whole_command(console));
    print_findings(record.cases, Severity::info, console.out);
    console.out << coloured(verdict_line(record.digest), console.out) << '\n';
    print_results(record, console);
    return exit_code_for(record);
}

}  // namespace fitgate
