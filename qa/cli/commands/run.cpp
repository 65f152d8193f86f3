#include "qa/cli/commands.h"
#include "qa/command/suite_arguments.h"

namespace fitgate {
namespace {

Action declare_run(Arguments& arguments) {
    const auto suite = std::make_shared<std::string>();
    const auto sweep = std::make_shared<SuiteArguments>();
    arguments.option("SUITE", *suite, "The suite file (default: fitgate's fixtures/suites/default.json)");
    sweep->declare(arguments);
    return [suite, sweep](const Console& console) {
        return sweep->run(suite->empty() ? default_suite_path() : Path(*suite), console);
    };
}

}  // namespace

Command run_command() {
    return {"run", "Run a suite against its baseline", "fitgate run assets/fitgate.json --filter '*coat*/walk/*'",
            declare_run};
}

}  // namespace fitgate
