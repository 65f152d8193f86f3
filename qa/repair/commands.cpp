#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/command/conclusion.h"
#include "qa/command/gate_arguments.h"
#include "qa/command/outfit_arguments.h"
#include "qa/command/output_file.h"
#include "qa/command/terminal.h"
#include "qa/geometry/parallel.h"
#include "qa/model/error.h"
#include "qa/repair/feature.h"
#include "qa/repair/fix.h"
#include "qa/repair/fix_suite.h"
#include "qa/repair/outputs.h"
#include "qa/repair/refit.h"
#include "qa/report/results_json.h"

namespace fitgate {
namespace {

/// What `fix` and `refit` both take.
struct TailorOptions {
    OutfitArguments outfit_files;
    std::string out;
    GateArguments gates;
    double clearance_mm = repair::PushLimits().clearance_m * mm_per_m;
    double farthest_mm = repair::PushLimits().farthest_m * mm_per_m;
    int jobs = 0;

    void declare(Arguments& arguments, const std::string& default_gates) {
        outfit_files.declare_frame_rate(arguments);
        arguments.required("--out", out, "The folder for the new files");
        arguments.option("--clearance", clearance_mm, 0.1, 50,
                         "Millimetres to leave under cloth that is pushed (default: 3)");
        arguments.option("--max-push", farthest_mm, 0, 1000,
                         "Push no vertex further than this many millimetres (default: 80)");
        gates.declare(arguments, default_gates);
        arguments.option("--jobs", jobs, 1, 4096, "Threads (default: every core)");
        arguments.offer_json();
    }

    repair::PushLimits push_limits() const {
        return {static_cast<float>(clearance_mm / mm_per_m), static_cast<float>(farthest_mm / mm_per_m)};
    }

    /// `poke` always runs, since the figures of a repair are its.
    ExamPlan plan(const std::vector<std::string>& default_gates) const {
        GateArguments chosen = gates;
        if (chosen.lists.empty()) chosen.lists = default_gates;
        if (!chosen.lists.empty()) chosen.lists.emplace_back("poke");
        return chosen.plan();
    }
};

void print_what_is_left(const RunRecord& check, const Console& console) {
    constexpr std::size_t most_printed = 5;
    const std::vector<Site>& sites = check.digest.sites;
    for (const Site& site : std::span(sites).first(std::min(sites.size(), most_printed)))
        console.out << fmt::format("not fixed  {}: {}\n", site.worst().judged.result.clip,
                                   site.worst().finding.message);
    if (sites.size() > most_printed) console.out << "... and " << sites.size() - most_printed << " more\n";
}

struct FixOptions {
    TailorOptions tailor;
    std::vector<std::string> only;
    double hide_margin_mm = repair::Remedies().hide_margin_m * mm_per_m;
    std::vector<std::string> locks;
    std::vector<std::string> filters;
    std::string cache = ".cache/fitgate";
    bool as_morph = false;
    bool with_edits = false;
    bool no_images = false;
    const Registry* registry = nullptr;
};

repair::Remedies remedies_of(const FixOptions& options) {
    repair::Remedies remedies{.push_limits = options.tailor.push_limits(),
                              .hide_margin_m = static_cast<float>(options.hide_margin_mm / mm_per_m)};
    if (options.only.empty()) return remedies;
    remedies.hide = remedies.weights = remedies.push = false;
    for (const std::string& name : split_lists(options.only)) {
        if (name != "hide" && name != "weights" && name != "push")
            throw InputError("--only: there is no remedy \"" + name +
                             "\".\nGive hide, weights or push, with commas between.");
        (name == "hide" ? remedies.hide : name == "weights" ? remedies.weights : remedies.push) = true;
    }
    return remedies;
}

FixSettings settings_of(const FixOptions& options) {
    FixSettings settings{remedies_of(options), {}, options.as_morph, options.with_edits, !options.no_images};
    std::ranges::transform(options.locks, std::back_inserter(settings.locks), parse_lock_rule);
    return settings;
}

int run_fix_on_suite(const FixOptions& options, const Console& console) {
    const TailorOptions& tailor = options.tailor;
    const std::vector<std::string> words = tailor.gates.limits.after(tailor.outfit_files.words());
    if (words.size() > 1 || !tailor.gates.lists.empty()) {
        throw InputError(
            fmt::format("{}: a suite has its own files, clips, gates and limits, so {} cannot be used with it.\nPut "
                        "that in the suite.",
                        words[0], words.size() > 1 ? words[1] : "--gates"));
    }
    const SuiteRepair repair =
        fix_suite(read_suite(words[0], *options.registry), options.filters, settings_of(options), options.cache,
                  tailor.out, [&](std::string_view stage) { console.err << stage << "...\n"; });
    console.out << suite_repair_table(repair) << "Report: " << (Path(tailor.out) / "report.md").string() << '\n';
    if (console.json != nullptr) *console.json << suite_repair_json(repair);
    const auto has = [&](Status status) {
        return std::ranges::count(repair.rows, status, &SuiteRepair::Row::status) > 0;
    };
    return has(Status::error) ? exit_rejected : has(Status::fail) ? exit_failed : exit_passed;
}

OutfitRecipe recipe_of(const TailorOptions& tailor) {
    const OutfitFiles given = tailor.outfit_files.outfit_files();
    const auto clips = std::make_shared<std::vector<ClipFile>>();
    OutfitRecipe recipe{{},
                        [given](std::span<const Asset> assets) { return assemble_outfit(assets, given.selection); },
                        [given, clips](Outfit& outfit) {
                            std::vector<Playback> playlist =
                                make_playlist(outfit.character, *clips, given.play, outfit.notes);
                            note_how_it_is_posed(outfit.character, playlist, outfit.notes);
                            return playlist;
                        },
                        tailor.plan({})};
    for (const Asset& asset : read_worn_files(given, *clips)) recipe.files.push_back(asset.file);
    std::vector<Path> outputs = glb_names(recipe.files);
    for (Path& output : outputs) output = tailor.out / output;
    refuse_to_overwrite(outputs, given.files);
    refuse_to_overwrite(outputs, given.clips);
    return recipe;
}

int run_fix(const FixOptions& options, const Console& console) {
    const TailorOptions& tailor = options.tailor;
    const JobLimit job_limit(tailor.jobs);
    const Path first = tailor.outfit_files.outfit_files().files[0];
    if (first.extension() == ".json" || std::filesystem::is_directory(first)) return run_fix_on_suite(options, console);
    if (!options.filters.empty())
        throw InputError("--filter chooses among the subjects of a suite.\nName one in place of the files.");
    const std::vector<std::string> flags = tailor.gates.limits.after(tailor.outfit_files.flags());
    FixRequest request{.settings = settings_of(options), .folder = tailor.out};
    request.recipe = recipe_of(tailor);
    request.reproduce = [&](const DressedSubject& subject, const CaseResult& result) {
        return command_for_case(subject, result, flags);
    };
    const RepairRecord record = fix_outfit(request, [&](std::string_view stage) { console.err << stage << "...\n"; });
    for (const std::string& note : record.before.subjects[0].notes) console.err << "note: " << note << '\n';
    for (const std::string& note : record.notes) console.err << "note: " << note << '\n';
    print_what_is_left(record.after, console);
    console.out << fmt::format("{}\n{}\n{}\nReport: {}\n", poke_area_line(record), change_line(record),
                               coloured(verdict_line(record.after.digest), console.out),
                               (request.folder / "report.md").string());
    if (console.json != nullptr) *console.json << repair_json(record);
    return exit_code_for(record.after);
}

Action declare_fix(Arguments& arguments) {
    const auto options = std::make_shared<FixOptions>();
    options->tailor.outfit_files.declare(arguments);
    arguments.option("--only", options->only, "The remedies to use, of hide, weights and push (default: all)");
    arguments.option("--hide-margin", options->hide_margin_mm, 0, 1000,
                     "Keep skin within this many millimetres of any that shows (default: 10)");
    arguments.option(
        "--lock", options->locks,
        "material:GLOB, colour:#RRGGBB or attribute:NAME: leave these vertices as they are; may be repeated");
    arguments.flag("--as-morph", options->as_morph,
                   "Write the push as a morph target, and leave the meshes where they are");
    arguments.flag("--edits", options->with_edits, "Also write edits.json, from which an editor applies the repair");
    arguments.option("--filter", options->filters,
                     "With a suite or a catalogue in place of the files: a glob over case ids; may be repeated");
    arguments.option("--cache", options->cache, "With a suite: the folder of its cache");
    options->registry = &arguments.registry();
    arguments.flag("--no-images", options->no_images, "Write no pictures");
    options->tailor.declare(arguments, "all");
    return [options](const Console& console) { return run_fix(*options, console); };
}

struct RefitOptions {
    TailorOptions tailor;
    RefitRequest request;
    bool keep_proportions = false;
    std::string reports;
};

int run_refit(const RefitOptions& options, const Console& console) {
    const TailorOptions& tailor = options.tailor;
    const JobLimit job_limit(tailor.jobs);
    RefitRequest request = options.request;
    request.play = tailor.outfit_files.outfit_files().play;
    if (options.keep_proportions) request.play.proportions = Proportions::from_body;
    request.push_limits = tailor.push_limits();
    request.plan = tailor.plan({"chromakey"});
    request.folder = tailor.out;
    int exit_code = exit_passed;
    Json garments;
    std::vector<Examination> all;
    refit_garment(request, [&](const Refitted& refitted) {
        const RunRecord one = report_alone({all.emplace_back(refitted.check)}, "", whole_command(console));
        for (const std::string& note : refitted.check.record.notes) console.err << "note: " << note << '\n';
        print_what_is_left(one, console);
        console.out << refitted.file.string() << ": " << coloured(verdict_line(one.digest), console.out) << '\n';
        exit_code = std::max(exit_code, exit_code_for(one));
        Json entry{{"file", refitted.file.lexically_relative(request.folder).generic_string()},
                   {"status", to_string(one.digest.cases.worst())}};
        for (const CaseResult& result : one.cases) entry["cases"].push_back(case_to_json(result));
        garments.push_back(std::move(entry));
    });
    Json results = Json::parse(report_alone(std::move(all), options.reports, whole_command(console)).results_json);
    results["garments"] = std::move(garments);
    console.print_json(results);
    return exit_code;
}

Action declare_refit(Arguments& arguments) {
    const auto options = std::make_shared<RefitOptions>();
    arguments.required("FILE", options->request.reference,
                       "The reference body, then the garment; or one file that holds both");
    arguments.required("--to", options->request.targets, "The bodies to fit it to: files, or folders of seg_*.glb");
    arguments.option(
        "--clips", options->request.clips,
        "FILE or FILE#NAME: fit it for these clips (default: the built-in idle, walk and run); may be repeated");
    arguments.flag("--keep-proportions", options->keep_proportions,
                   "Take only rotations and the scaled hips from the clips");
    arguments.option("--reports", options->reports, "A folder for the reports on the new files");
    options->tailor.declare(arguments, "poke,chromakey");
    return [options](const Console& console) { return run_refit(*options, console); };
}

}  // namespace

Command fix_command() {
    return {"fix", "Repair an outfit or a suite: hide skin, correct weights and push cloth out, in new files",
            "fitgate fix body.gltf shirt.gltf trousers.gltf --clips walk.glb --out fixed/", declare_fix};
}

Command refit_command() {
    return {"refit", "Fit a garment that was made for one body onto others",
            "fitgate refit average_m.glb shirt.glb --to muscular_m.glb child.glb --out shirt/", declare_refit};
}

}  // namespace fitgate
