#include <ostream>

#include <fmt/format.h>

#include "qa/cli/commands.h"
#include "qa/cli/sweep_console.h"
#include "qa/report/case_line.h"
#include "qa/run/workers.h"

namespace fitgate {
namespace {

struct RunArguments {
    std::string suite;
    bool list = false;
    std::vector<std::string> filters;
    std::string shard;
    bool no_cache = false;
    std::string cache = ".cache/fitgate";
    int jobs = 0;
    bool no_images = false;
    int most_images = 60;
    std::string out = "reports";
};

void print_case_ids(const Suite& suite, const SweepScope& scope, const Console& console) {
    std::string ids;
    list_cases(suite, scope, [&](const Subject&, const CaseName& name) {
        if (console.json == nullptr) {
            console.out << name.id() << '\n';
        } else {
            ids += (ids.empty() ? "\n" : ",\n") + json_string(name.id());
        }
    });
    if (console.json != nullptr) *console.json << R"({"schema": 1, "cases": [)" << ids << "\n]}\n";
}

int run_suite(const RunArguments& arguments, const Console& console) {
    const auto start = std::chrono::steady_clock::now();
    const JobLimit job_limit(arguments.jobs);
    SweepScope scope{arguments.filters};
    if (!arguments.shard.empty()) scope.shard = parse_shard(arguments.shard);
    const Suite suite = read_suite(arguments.suite.empty() ? default_suite_path() : Path(arguments.suite));
    if (arguments.list) {
        print_case_ids(suite, scope, console);
        return exit_passed;
    }

    ProgressBar bar(console.err);
    SweepProgress progress;
    const FinishedSweep sweep =
        run_sweep(suite, {scope, arguments.no_cache ? "" : arguments.cache, arguments.out,
                          static_cast<std::size_t>(arguments.no_images ? 0 : arguments.most_images),
                          [&](const SweepProgress& now) { show_sweep_progress(progress = now, bar); }});

    const double wall_s = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    write_atomically(Path(arguments.out) / "timings.json",
                     fmt::format("{{\"schema\": 1, \"cases_run\": {}, \"cases_cached\": {}, \"wall_s\": {:.3f}}}\n",
                                 progress.cases_run, progress.cases_cached, wall_s));
    console.out << fmt::format("Ran {} cases and took {} from the cache, in {:.1f} s.\n", progress.cases_run,
                               progress.cases_cached, wall_s);
    return conclude_sweep(sweep.record, arguments.out, console);
}

Action declare_run(Arguments& arguments) {
    const auto given = std::make_shared<RunArguments>();
    arguments.option("SUITE", given->suite, "The suite file (default: fitgate's fixtures/suites/default.json)");
    arguments.flag("--list", given->list, "Print the id of each case, and run none");
    arguments.option("--filter", given->filters, "A glob over case ids, which are SUBJECT/CLIP/GATE; may be repeated");
    arguments.option("--shard", given->shard, "I/N: run only the Ith of N parts, for fitgate merge");
    arguments.flag("--no-cache", given->no_cache, "Neither read nor write the cache");
    arguments.option("--cache", given->cache, "The folder of the cache");
    arguments.option("--jobs", given->jobs, 1, 4096, "Threads (default: every core)");
    arguments.flag("--no-images", given->no_images, "Write no pictures");
    arguments.option("--max-images", given->most_images, 0, 100000, "Picture at most this many causes (default: 60)");
    arguments.option("--out", given->out, "The folder for the reports");
    arguments.offer_json();
    return [given](const Console& console) { return run_suite(*given, console); };
}

}  // namespace

Command run_command() {
    return {"run", "Run a suite against its baseline", "fitgate run assets/fitgate.json --filter '*coat*/walk/*'",
            declare_run};
}

}  // namespace fitgate
