#include "qa/command/suite_arguments.h"

#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/command/conclusion.h"
#include "qa/command/terminal.h"
#include "qa/geometry/parallel.h"
#include "qa/io/json.h"

namespace fitgate {
namespace {

void print_case_ids(const Suite& suite, const SuiteScope& scope, const Console& console) {
    std::vector<std::string> ids;
    list_cases(suite, scope, [&](const Subject&, const CaseName& name) {
        if (console.json == nullptr) console.out << name.id() << '\n';
        if (console.json != nullptr) ids.push_back(name.id());
    });
    console.print_json({{"cases", ids}});
}

}  // namespace

void SuiteArguments::declare(Arguments& arguments) {
    registry = &arguments.registry();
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

int SuiteArguments::run(const Path& suite_path, const Console& console,
                        const std::function<void(const RunRecord&)>& on_finish) const {
    const auto start = std::chrono::steady_clock::now();
    const JobLimit job_limit(jobs);
    SuiteScope scope{filters};
    if (!shard.empty()) scope.shard = parse_shard(shard);
    const Suite suite = read_suite(suite_path, *registry);
    if (list) {
        print_case_ids(suite, scope, console);
        return exit_passed;
    }

    ProgressBar bar(console.err);
    SuiteProgress progress;
    const auto show_progress = [&](const SuiteProgress& now) {
        progress = now;
        if (now.cases_run == 0) bar.skip_to(now.subjects_done);
        bar.show(now.subjects_done, now.subjects);
    };
    const auto warn_of_cache = [&](const std::string& problem) {
        console.err << "note: The run went on without adding to the cache. " << problem << '\n';
    };
    const RunRecord record =
        run_suite(suite, {scope, no_cache ? "" : cache, out, static_cast<std::size_t>(no_images ? 0 : most_images),
                          show_progress, warn_of_cache});
    const double wall_s =
        write_timings(out, start, {{"cases_run", progress.cases_run}, {"cases_cached", progress.cases_cached}});
    if (on_finish) on_finish(record);
    console.out << fmt::format("Ran {} cases and took {} from the cache, in {:.1f} s.\n", progress.cases_run,
                               progress.cases_cached, wall_s);
    return conclude(record, console);
}

}  // namespace fitgate
