#include "qa/exam/check.h"

#include <chrono>

#include <nlohmann/json.hpp>

#include "qa/cli/commands.h"
#include "qa/command/conclusion.h"
#include "qa/command/gate_arguments.h"
#include "qa/command/outfit_arguments.h"
#include "qa/command/terminal.h"
#include "qa/exam/fault_faces.h"
#include "qa/geometry/parallel.h"

namespace fitgate {
namespace {

struct CheckOptions {
    OutfitArguments outfit_files;
    GateArguments gates;
    std::vector<std::string> published;
    int jobs = 0;
    bool no_images = false;
    bool with_faces = false;
    int most_images = 60;
    std::string out = "reports";
};

ExamPlan plan_of(const CheckOptions& options) {
    ExamPlan plan = options.gates.plan();
    if (!options.published.empty()) {
        const Selection selection{.exclude = options.outfit_files.outfit_files().selection.exclude};
        plan.published = std::make_shared<Character>(dress(load_outfit(options.published, selection)).character());
    }
    return plan;
}

std::vector<std::string> flags_to_repeat(const CheckOptions& options) {
    std::vector<std::string> words = options.gates.limits.after(options.outfit_files.flags());
    for (const std::string& file : options.published) words.insert(words.end(), {"--published", file});
    return words;
}

int run_check(const CheckOptions& options, const Console& console) {
    const auto start = std::chrono::steady_clock::now();
    const JobLimit job_limit(options.jobs);
    ExamPlan plan = plan_of(options);
    const DressedSubject subject = load_subject(options.outfit_files.outfit_files());
    const std::size_t frames = count_frames(subject);
    ProgressBar bar(console.err);
    plan.on_frame_done = bar.counter(frames);
    const std::vector<std::string> flags = flags_to_repeat(options);
    Examination examination = check_subject(subject, plan, options.no_images ? 0 : options.most_images, options.out);
    examination.arguments = options.gates.limits.after(options.outfit_files.words());
    const RunRecord record = report_alone({std::move(examination)}, options.out, [&](const CaseResult& result) {
        return command_for_case(subject, result, flags);
    });
    if (options.with_faces)
        write_atomically(Path(options.out) / "faces.json", fault_faces_json(subject, plan, record.cases));
    write_timings(options.out, start, {{"frames", frames}});
    return conclude(record, console);
}

Action declare_check(Arguments& arguments) {
    const auto options = std::make_shared<CheckOptions>();
    options->outfit_files.declare(arguments);
    options->outfit_files.declare_frame_rate(arguments);
    options->gates.declare(arguments);
    arguments.option("--published", options->published,
                     "A file of the earlier version, or of another LOD, for retrofit; may be repeated");
    arguments.option("--jobs", options->jobs, 1, 4096, "Threads (default: every core)");
    arguments.flag("--no-images", options->no_images, "Write no pictures");
    arguments.option("--max-images", options->most_images, 0, 100000, "Write at most this many pictures (default: 60)");
    arguments.flag("--faces", options->with_faces, "Also write faces.json, with the faces of each fault");
    arguments.option("--out", options->out, "The folder for the reports");
    arguments.offer_json();
    return [options](const Console& console) { return run_check(*options, console); };
}

}  // namespace

Command check_command() {
    return {"check", "Find where a dressed character clips, at rest and on every frame",
            "fitgate check body.gltf shirt.gltf trousers.fbx --clips walk.glb --out reports/", declare_check};
}

}  // namespace fitgate
