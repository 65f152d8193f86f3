#include "qa/takes/convert.h"

#include <algorithm>
#include <ctime>
#include <ostream>
#include <set>

#include <fmt/format.h>

#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/takes/commands/take_arguments.h"
#include "qa/takes/feature.h"
#include "qa/takes/report/take_report.h"
#include "qa/takes/target_rig.h"

namespace fitgate {
namespace {

std::string todays_date() {
    const std::time_t now = std::time(nullptr);
    std::array<char, 16> date{};
    return {date.data(), std::strftime(date.data(), date.size(), "%Y-%m-%d", std::localtime(&now))};
}

struct ConvertOptions {
    std::vector<std::string> sources;
    std::string id;
    std::vector<std::string> takes;
    std::vector<std::string> names;
    TakeArguments take;
    EditArguments edit;
    LimitArguments limits;
    std::string game_rig;
    std::string loop = "auto";
    bool in_place = false;
    bool keep_first_frame = false;
    double ease_s = default_ease_s;
    OutfitFiles outfit_files;
};

ConvertPlan plan_conversion(const ConvertOptions& options) {
    const ExchangeSettings settings = options.take.settings();
    ConvertPlan plan{.exchange = options.take.exchange,
                     .rigs = options.take.rigs(),
                     .registry = read_take_registry(settings.registry),
                     .loop = options.loop == "auto"                              ? LoopKind::by_name
                             : options.loop == "cycle" || options.loop == "find" ? LoopKind::cycle
                             : options.loop == "pingpong"                        ? LoopKind::pingpong
                                                                                 : LoopKind::none,
                     .in_place = options.in_place,
                     .edits = options.edit.edits(),
                     .ease_s = static_cast<float>(options.ease_s),
                     .limits = options.limits.limits(),
                     .date = todays_date()};
    plan.edits.calibration = options.keep_first_frame ? CalibrationFrame::keep : CalibrationFrame::drop;
    plan.edits.finds_cycle = options.loop == "find";
    const Path game_rig = options.game_rig.empty() ? settings.game_rig : Path(options.game_rig);
    if (!game_rig.empty()) {
        const std::vector<std::string> drift = rig_drift(plan.rigs.target.own(), load_target_rig(game_rig));
        if (!drift.empty()) throw InputError(drift_message(drift, settings.target, game_rig));
    }
    plan.target_note = fmt::format("Target: {}{}, {}.",
                                   settings.target.empty() ? "the canonical rig" : settings.target.filename().string(),
                                   plan.rigs.target_map.empty() ? "" : ", " + plan.rigs.target_map,
                                   game_rig.empty() ? "with no game rig configured to compare it with"
                                                    : "which matches " + game_rig.filename().string());
    if (!options.outfit_files.files.empty()) plan.worn = load_subject(options.outfit_files);
    return plan;
}

bool asks_by_glob(const ConvertOptions& options) {
    return std::ranges::any_of(options.takes, is_take_glob);
}

/// Every take of the files that a `--take` matches.
PackRequest request_by_glob(const ConvertOptions& options, const std::string& id, std::span<const std::string> files) {
    if (!options.names.empty())
        throw InputError("--name cannot apply to a glob of takes.\nUse fitgate rename afterwards.");
    PackRequest request{.id = id, .sets_bad_takes_aside = true};
    std::set<std::pair<Path, std::string>> taken;
    std::map<std::string, int> uses;
    for (const std::string& file : files) {
        for (const std::string& glob : options.takes) {
            for (const TakeSource& source : expand_take_glob({file, glob, options.take.allow_no_mesh})) {
                if (taken.emplace(file, source.take).second)
                    ++uses[default_clip_name(request.sources.emplace_back(source))];
            }
        }
    }
    // Every Mixamo take is called "mixamo.com".
    for (const TakeSource& source : request.sources) {
        std::string name = default_clip_name(source);
        if (uses[name] > 1)
            name = files.size() > 1 ? printable(source.file.stem().string()) + "_" + source.take : source.take;
        if (std::ranges::count(request.clip_names, name) > 0) name += fmt::format("_{}", request.clip_names.size() + 1);
        request.clip_names.push_back(name);
    }
    return request;
}

PackRequest request_one_pack(const ConvertOptions& options) {
    if (options.id.empty()) throw InputError("--id is required.\nIt names the GLB, such as --id nd_02.");
    if (asks_by_glob(options)) return request_by_glob(options, options.id, options.sources);
    // One file may give several of its takes.
    const std::size_t count =
        options.sources.size() == 1 ? std::max<std::size_t>(options.takes.size(), 1) : options.sources.size();
    for (const auto& [flag, given] :
         {std::pair("--take", options.takes.size()), std::pair("--name", options.names.size())}) {
        if (given == 0 || given == count) continue;
        throw InputError(fmt::format("{} is given {} times for {} takes.\nGive it once for each, or not at all.", flag,
                                     given, count));
    }
    PackRequest request{options.id};
    std::set<std::string> taken;
    for (std::size_t i = 0; i < count; ++i) {
        const TakeSource& source = request.sources.emplace_back(
            TakeSource{options.sources[i % options.sources.size()], options.takes.empty() ? "" : options.takes[i],
                       options.take.allow_no_mesh});
        const std::string name = options.names.empty() ? default_clip_name(source) : printable(options.names[i]);
        if (name.empty() || !taken.insert(name).second) {
            throw InputError(
                fmt::format("The clip name \"{}\" is empty or used twice.\nName each clip with --name.", name));
        }
        request.clip_names.push_back(name);
    }
    return request;
}

/// A pack for each take in the folder, named after its file.
std::vector<PackRequest> request_batch(const ConvertOptions& options, const Path& folder) {
    if ((!options.takes.empty() && !asks_by_glob(options)) || !options.names.empty()) {
        throw InputError(
            "--name, and a --take that is no glob, cannot apply to a whole folder.\nConvert that file by itself.");
    }
    std::set<Path> files;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const std::string extension = to_lower(entry.path().extension().string());
        const bool is_take = extension == ".fbx" || extension == ".glb" || extension == ".gltf" || extension == ".bvh";
        if (is_take && !entry.path().filename().string().starts_with('.')) files.insert(entry.path());
    }
    if (files.empty())
        throw InputError(folder.string() + ": it holds no .fbx, .glb, .gltf or .bvh file.\nCheck the path.");
    std::vector<PackRequest> requests;
    std::map<std::string, Path> file_of_id;
    for (const Path& file : files) {
        std::string id = safe_file_name((options.id.empty() ? "" : options.id + "_") + file.stem().string());
        std::replace_if(
            id.begin(), id.end(), [](char letter) { return letter == '.' || letter == '+'; }, '_');
        if (const auto [first, is_new] = file_of_id.emplace(to_lower(id), file); !is_new) {
            throw InputError(fmt::format("{} and {} would both become {}.glb.\nRename one.", first->second.string(),
                                         file.string(), id));
        }
        const TakeSource source{file, "", options.take.allow_no_mesh};
        requests.push_back(asks_by_glob(options) ? request_by_glob(options, id, std::array{file.string()})
                                                 : PackRequest{id, {source}, {default_clip_name(source)}});
    }
    return requests;
}

/// Adds to `all` what was examined.
int convert_and_print(const PackRequest& request, const ConvertPlan& plan, std::vector<Examination>& all,
                      const Console& console) {
    try {
        const auto [record, report, examinations] = convert_pack(request, plan, whole_command(console));
        all.insert(all.end(), examinations.begin(), examinations.end());
        print_findings(record.run.cases, Severity::warn, console.out);
        console.out << printable(request.id) << ": " << pack_verdict_line(record) << '\n';
        for (const TakeRecord& take : record.takes) {
            if (request.sets_bad_takes_aside) continue;
            if (plan.edits.finds_cycle && !take.retargeting.empty())
                console.out << fmt::format("  {}: {}\n", take.clip, take.retargeting);
            for (const VariantRecord& variant : take.variants) {
                console.out << fmt::format("  {}: the {} is {}smooth{}\n", take.clip, variant.name,
                                           variant.seam.result.status >= Status::fail ? "not " : "",
                                           variant.must_loop ? "" : " (not required)");
            }
        }
        for (const std::string& output : record.outputs)
            console.out << "  " << (plan.exchange / output).string() << '\n';
        console.out << "  " << report.string() << '\n';
        return record.verdict == PackVerdict::green ? exit_passed
               : record.verdict == PackVerdict::red ? exit_failed
                                                    : exit_rejected;
    } catch (const InputError& error) {
        // One damaged file must not stop a batch.
        console.err << error.what() << '\n';
        all.push_back({{request.id}, {load_error(request.id, error.what())}});
        return exit_broken;
    }
}

int run_convert(const ConvertOptions& options, const Console& console) {
    std::error_code error;
    const bool is_batch = options.sources.size() == 1 && std::filesystem::is_directory(options.sources[0], error);
    const std::vector<PackRequest> requests =
        is_batch ? request_batch(options, options.sources[0]) : std::vector{request_one_pack(options)};
    const ConvertPlan plan = plan_conversion(options);
    int highest = exit_passed;
    std::array<int, 4> counts{};
    std::vector<Examination> all;
    for (const PackRequest& request : requests) {
        const int code = convert_and_print(request, plan, all, console);
        highest = std::max(highest, code);
        ++counts[code];
    }
    if (is_batch) {
        console.out << fmt::format("{} green, {} red, {} rejected at intake, {} unreadable.\n", counts[0], counts[1],
                                   counts[2], counts[3]);
    }
    print_results(report_alone(std::move(all), "", whole_command(console)), console);
    return highest;
}

Action declare_convert(Arguments& arguments) {
    const auto options = std::make_shared<ConvertOptions>();
    arguments.required("--src", options->sources, "A take, several for one pack, or a folder to convert as a batch");
    arguments.option("--id", options->id, "The pack's name; for a folder, a prefix to each file's");
    arguments.option(
        "--take", options->takes,
        "Which of a file's takes; may be repeated. With a glob, bad takes are set aside and the rest convert");
    arguments.option("--name", options->names, "The clip's name, once per take (default: the take's or its file's)");
    options->take.declare(arguments);
    options->edit.declare(arguments);
    arguments.option("--game-rig", options->game_rig, "The game's rig, which the target must match");
    arguments.choice("--loop", options->loop, {"auto", "cycle", "pingpong", "none", "find"},
                     "Which variant must be smooth; auto is the cycle if the clip's name says loop, else the "
                     "ping-pong. find cuts out the best cycle");
    arguments.flag("--in-place", options->in_place, "Take out steady travel over the ground");
    arguments.flag("--keep-first-frame", options->keep_first_frame,
                   "Keep a first frame that looks like a calibration pose");
    arguments.option("--ease", options->ease_s, 0, 10,
                     "Seconds over which the ping-pong slows to each turn (default: 0.25)");
    arguments.option("--wear", options->outfit_files.files,
                     "A body, then again for each garment: runs poke on them through the take");
    arguments.option("--body", options->outfit_files.selection.body, "With --wear: which meshes are skin");
    arguments.option("--exclude", options->outfit_files.selection.exclude, "With --wear: which meshes to drop");
    arguments.option("--allow-through", options->outfit_files.selection.allow_through,
                     "With --wear: which may show through");
    options->limits.declare(arguments);
    arguments.offer_json();
    return [options](const Console& console) { return run_convert(*options, console); };
}

}  // namespace

Command convert_command() {
    return {"convert", "Make takes looping clips on the canonical rig or yours, with a report",
            "fitgate convert --src exchange/incoming-fbx/walk.fbx --id nd_02 --loop cycle", declare_convert,
            exit_broken};
}

}  // namespace fitgate
