#include <ostream>

#include <fmt/format.h>

#include "qa/cli/commands.h"
#include "qa/command/output_file.h"
#include "qa/io/glb_writer.h"
#include "qa/model/error.h"
#include "qa/suite/run_suite.h"

namespace fitgate {
namespace {

struct ExportArguments {
    std::string suite;
    std::string case_id;
    int finding = 0;  ///< From 1, if one is asked for.
    std::string out;
};

int run_export(const ExportArguments& given, const Registry& registry, const Console& console) {
    const Suite suite = read_suite(given.suite.empty() ? default_suite_path() : Path(given.suite), registry);
    require_output_file(given.out, ".glb", std::vector(suite.input_files.begin(), suite.input_files.end()));
    const Subject* owner = nullptr;
    CaseName wanted;
    list_cases(suite, {}, [&](const Subject& subject, const CaseName& name) {
        if (name.id() != given.case_id) return;
        owner = &subject;
        wanted = name;
    });
    if (owner == nullptr) {
        throw InputError(fmt::format("{}: there is no case \"{}\".\nfitgate run --list shows them.",
                                     suite.heading.suite, given.case_id));
    }
    if (const auto fitted = given.finding == 0 ? owner->fitted_copy(wanted.subject) : std::nullopt) {
        write_atomically(given.out, encode_glb(*fitted));
        console.out << fmt::format("{}: {}, with the garment as it was fitted. --finding 1 marks a fault instead.\n",
                                   given.out, wanted.subject);
        return exit_passed;
    }
    const int number = std::max(given.finding, 1);
    const CaseResult result = owner->run({&wanted, 1}).cases.at(0);
    if (number > std::ssize(result.findings)) {
        throw InputError(fmt::format("{}: the case has {} findings, and its status is {}.\nChoose a case that fails.",
                                     given.case_id, result.findings.size(), to_string(result.status)));
    }
    const Finding& finding = result.findings[number - 1];
    std::string glb;
    owner->show(std::array{EvidenceRequest{&result, &finding, Showing::glb}},
                [&](std::size_t, Evidence evidence) { glb = std::move(evidence.glb); });
    if (glb.empty()) throw InputError(given.case_id + ": this case has no mesh to mark.\nChoose one of a character.");
    write_atomically(given.out, glb);
    console.out << fmt::format("{}: {} It is worst at {:.2f} s.\n", given.out, finding.message, finding.time_s);
    return exit_passed;
}

Action declare_export(Arguments& arguments) {
    const auto given = std::make_shared<ExportArguments>();
    arguments.option("SUITE", given->suite, "The suite file (default: fitgate's fixtures/suites/default.json)");
    arguments.required("--case", given->case_id, "The id of the case");
    arguments.option("--finding", given->finding, 1, 100000,
                     "Which of its findings to mark (default: the worst; for try_on, none)");
    arguments.required("-o,--out", given->out, "The GLB to write");
    return [given, &registry = arguments.registry()](const Console& console) {
        return run_export(*given, registry, console);
    };
}

}  // namespace

Command export_command() {
    return {"export",
            "Write a case as a GLB: a fault in vertex colours with its clip, or a garment as try_on fitted it",
            "fitgate export assets/fitgate.json --case body+coat/Walk/poke -o fault.glb", declare_export};
}

}  // namespace fitgate
