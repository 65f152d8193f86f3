#include "qa/armor/range.h"

#include <cmath>
#include <ostream>

#include <fmt/format.h>

#include "qa/armor/commands/armor_arguments.h"
#include "qa/armor/feature.h"
#include "qa/armor/report/armor_json.h"
#include "qa/command/conclusion.h"
#include "qa/geometry/parallel.h"
#include "qa/io/image_file.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

struct RangeOptions {
    ArmorArguments armor;
    std::string knob;
    double from = NAN;
    double to = NAN;
    double step = NAN;
    std::string out = "reports";
    bool needs_all = false;
    int jobs = 0;
};

void print_knob_sample(const std::string& knob, const KnobSample& sample, std::ostream& out) {
    std::string line = fmt::format("{} {:<7g}{}", knob, sample.value, sample.passes() ? "pass" : "fail");
    if (sample.armor)
        line += fmt::format("{:6.1f} mm off{:7.1f} l", sample.armor->stand_off_m * mm_per_m, sample.armor->litres);
    if (!sample.passes()) line += fmt::format("  {} faults; {}", sample.faults, sample.worst);
    out << line << '\n' << std::flush;
}

int run_range(const RangeOptions& options, const Console& console) {
    const JobLimit job_limit(options.jobs);
    const auto given = [](double value) { return std::isnan(value) ? std::nullopt : std::optional(value); };
    armor::Wearer wearer = options.armor.wearer();
    for (const std::string& note : wearer.outfit.notes) console.err << "note: " << note << '\n';
    std::vector<Examination> examinations;
    const KnobRange range = survey_knob(std::move(wearer), options.armor.loadout(), options.armor.plan(),
                                        {options.knob, given(options.from), given(options.to), given(options.step)},
                                        [&](const KnobSample& sample, Examination examination) {
                                            print_knob_sample(options.knob, sample, console.out);
                                            examinations.push_back(std::move(examination));
                                        });
    report_alone(std::move(examinations), options.out, whole_command(console));
    const Path plot = Path(options.out) / "range.png";
    const std::string json = knob_range_json(range);
    write_atomically(Path(options.out) / "range.json", json);
    write_png(plot, plot_range(range));

    std::vector<std::string> intervals;
    for (const auto& [first, last] : passing_intervals(range))
        intervals.push_back(first == last ? fmt::format("{:g}", first) : fmt::format("{:g} to {:g}", first, last));
    console.out << fmt::format("In {}, all gates pass at {}.\nPlot: {}\n", join(range.clips),
                               intervals.empty() ? "no value tried" : range.knob + " " + join(intervals),
                               plot.string());
    if (console.json != nullptr) *console.json << json;
    const bool passes =
        options.needs_all ? std::ranges::all_of(range.samples, &KnobSample::passes) : !intervals.empty();
    return passes ? exit_passed : exit_failed;
}

Action declare_range(Arguments& arguments) {
    const auto options = std::make_shared<RangeOptions>();
    options->armor.declare(arguments, "A generator config, or a body and its clothes");
    arguments.required("--knob", options->knob, "One of --set's; or of a config, build or SLOT.KNOB, such as hat.brim");
    arguments.option("--from", options->from, -1e6, 1e6, "The first value (default: the knob's lowest)");
    arguments.option("--to", options->to, -1e6, 1e6, "The last value (default: its highest)");
    arguments.option("--step", options->step, 1e-6, 1e6, "Between values (default: 0.1, or a tenth of a short range)");
    arguments.flag("--require-all", options->needs_all, "Exit with 1 if any value fails, not only if all do");
    arguments.option("--out", options->out, "The folder for range.json, range.png and the reports");
    arguments.offer_json();
    arguments.option("--jobs", options->jobs, 1, 4096, "Threads (default: every core)");
    return [options](const Console& console) { return run_range(*options, console); };
}

}  // namespace

Command range_command() {
    return {"range", "Find the values of a knob, of armour or of the generator, at which all gates pass",
            "fitgate range body.gltf --suit knight --knob bulk --from 0.5 --to 1.3 --clips walk.glb", declare_range};
}

}  // namespace fitgate
