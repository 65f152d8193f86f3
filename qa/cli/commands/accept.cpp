#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/cli/commands.h"
#include "qa/io/json.h"
#include "qa/suite/accept/acceptance.h"

namespace fitgate {
namespace {

struct AcceptArguments {
    std::string results = "reports";
    std::string baseline;
    std::vector<std::string> filters;
    std::vector<std::string> faults;
    std::vector<std::string> causes;
    std::string reason;
};

int run_accept(const AcceptArguments& given, const Console& console) {
    const Acceptance done =
        accept_results({given.results, given.baseline, given.filters, given.faults, given.reason, given.causes});
    if (done.cases_in_error > 0)
        console.err << fmt::format("note: {} cases could not run; an error is never accepted.\n", done.cases_in_error);
    const std::string renewal =
        done.renewed == 0 ? "" : fmt::format(" Renewed {} from an earlier analysis.", done.renewed);
    console.out << fmt::format("{}: accepted {} failures, kept {} and retired {}.{} Commit the folder.\n",
                               done.baseline.string(), done.accepted, done.kept, done.retired, renewal);
    console.print_json({{"baseline", done.baseline.generic_string()},
                        {"accepted", done.accepted},
                        {"kept", done.kept},
                        {"renewed", done.renewed},
                        {"retired", done.retired},
                        {"cases_in_error", done.cases_in_error}});
    return exit_passed;
}

Action declare_accept(Arguments& arguments) {
    const auto given = std::make_shared<AcceptArguments>();
    arguments.option("RESULTS", given->results, "The results.json of a run, or its folder");
    arguments.required("--reason", given->reason, "Why these failures may stay");
    arguments.option("--filter", given->filters, "A glob over case ids: leave the others alone; may be repeated");
    arguments.option("--fault", given->faults, "The same over INNER/OUTER/BONE/CODE");
    arguments.option("--cause", given->causes,
                     "The id of a cause, as its report gives it: leave the others alone; may be repeated");
    arguments.option("--baseline", given->baseline, "The baseline's folder (default: the one that the run used)");
    arguments.offer_json();
    return [given](const Console& console) { return run_accept(*given, console); };
}

}  // namespace

Command accept_command() {
    return {"accept", "Record a run's failures as known, and retire those that are fixed",
            "fitgate accept --filter '*cape*' --reason 'The cape is simulated in the game'", declare_accept};
}

}  // namespace fitgate
