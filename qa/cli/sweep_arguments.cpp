#include "qa/cli/sweep_arguments.h"

#include <ostream>

#include <fmt/format.h>

#include "qa/cli/sweep_console.h"
#include "qa/report/case_line.h"
#include "qa/run/workers.h"

namespace fitgate {
namespace {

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

}  // namespace

void SweepArguments::declare(Arguments& arguments) {
    arguments.flag("--list", list, "Print the id of each case, and run none");
    arguments.option("--filter", filters, "A glob over case ids, which are SUBJECT/CLIP/GATE; may be repeated");
    arguments.option("--shard", shard, "I/N: run only the Ith of N parts, for fitgate merge");
    arguments.flag("--no-cache", no_cache, "Neither read nor write the cache");
    arguments.option("--cache", cache, "The folder of the cache");
    arguments.option("--jobs", jobs, 1, 4096, "Threads (default: every core)");
    arguments.flag("--no-images", no_images, "Write no pictures");
    arguments.option("--max-images", most_images, 0, 100000, "Picture at most this many causes (default: 60)");
    arguments.option("--out", out, "The folder for the reports");
    arguments.offer_json();
}

int SweepArguments::run(const Path& suite_path, const Console& console,
                        const std::function<void(const SweepRecord&)>& on_finish) const {
    const auto start = std::chrono::steady_clock::now();
    const JobLimit job_limit(jobs);
    SweepScope scope{filters};
    if (!shard.empty()) scope.shard = parse_shard(shard);
    const Suite suite = read_suite(suite_path);
    if (list) {
        print_case_ids(suite, scope, console);
        return exit_passed;
    }

    ProgressBar bar(console.err);
    SweepProgress progress;
    const FinishedSweep sweep =
        run_sweep(suite, {scope, no_cache ? "" : cache, out, static_cast<std::size_t>(no_images ? 0 : most_images),
                          [&](const SweepProgress& now) { show_sweep_progress(progress = now, bar); }});

    const double wall_s = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    write_atomically(Path(out) / "timings.json",
                     fmt::format("{{\"schema\": 1, \"cases_run\": {}, \"cases_cached\": {}, \"wall_s\": {:.3f}}}\n",
                                 progress.cases_run, progress.cases_cached, wall_s));
    if (on_finish) on_finish(sweep.record);
    console.out << fmt::format("Ran {} cases and took {} from the cache, in {:.1f} s.\n", progress.cases_run,
                               progress.cases_cached, wall_s);
    return conclude_sweep(sweep.record, out, console);
}

}  // namespace fitgate
