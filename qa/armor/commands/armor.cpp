#include <algorithm>
#include <ctime>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/armor/commands/armor_arguments.h"
#include "qa/armor/feature.h"
#include "qa/armor/kit/piece_glb.h"
#include "qa/armor/report/armor_json.h"
#include "qa/armor/report/armor_picture.h"
#include "qa/command/conclusion.h"
#include "qa/command/output_file.h"
#include "qa/command/terminal.h"
#include "qa/geometry/parallel.h"
#include "qa/io/glb_writer.h"
#include "qa/io/image_file.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

struct ArmorOptions {
    std::string action;
    ArmorArguments armor;
    std::string output;
    std::string picture;
    bool no_images = false;
    int jobs = 0;
};

void require_armor_output(const ArmorOptions& options, const std::string& name, std::string_view suffix) {
    if (name.empty()) return;
    for (const auto* inputs : {&options.armor.files(), &options.armor.clips(), &options.armor.kits()})
        require_output_file(name, suffix, *inputs);
}

void print_armor_result(const Console& console, const std::string& prose, const std::string& json) {
    console.out << prose;
    if (console.json != nullptr) *console.json << json;
}

armor::Loadout required_loadout(const ArmorOptions& options) {
    armor::Loadout loadout = options.armor.loadout();
    if (loadout.pieces.empty()) throw InputError("No armour is worn.\nAdd --suit knight, or --piece NAME.");
    return loadout;
}

int measure_body(const ArmorOptions& options, const Console& console) {
    require_armor_output(options, options.output, ".json");
    const Character body = options.armor.wearer().outfit.character;
    const std::vector<armor::Slot> slots = armor::measure_slots(body);
    const std::string manifest = slot_manifest_json(body, slots);
    if (!options.output.empty()) write_atomically(options.output, manifest);
    std::string table = fmt::format("{:12}{:>8}{:>8}{:>8}  bone\n", "slot, mm", "across", "along", "deep");
    for (const armor::Slot& slot : slots) {
        const Vec3 size_mm = slot.size_m * mm_per_m;
        table += fmt::format("{:12}{:8.0f}{:8.0f}{:8.0f}  {}\n", to_string(slot.id), size_mm.x(), size_mm.y(),
                             size_mm.z(), size_mm.isZero() ? "(no skin)" : body.skeleton[slot.bone].name);
    }
    print_armor_result(console, table, manifest);
    return exit_passed;
}

int build_kit(const ArmorOptions& options, const Console& console) {
    if (options.armor.files().size() != 1 || !options.output.empty() || options.armor.kits().size() > 1)
        throw InputError(
            "armor kit takes one folder, and at most one table.\nWrite: fitgate armor kit DIR [--kit TABLE]");
    const std::string& folder = options.armor.files()[0];
    const armor::Kit kit =
        armor::read_kit(options.armor.kits().empty() ? armor::builtin_kit_table() : Path(options.armor.kits()[0]));
    const std::size_t bytes = write_kit(kit, folder);
    print_armor_result(
        console, fmt::format("Wrote {} pieces and their palette to {}: {} KB.\n", kit.size(), folder, bytes / 1000),
        to_text({{"schema", 1}, {"pieces", kit.size()}, {"bytes", bytes}}));
    return exit_passed;
}

void show_armor(const ArmorOptions& options, const armor::ArmoredSubject& armored, std::optional<std::size_t> faults,
                const Console& console) {
    const DressedSubject& subject = armored.subject;
    if (!options.picture.empty()) {
        const Playback& pose = subject.playlist[std::min<std::size_t>(1, subject.playlist.size() - 1)];
        write_png(options.picture, armor_picture(subject.outfit.character, pose.clip));
    }
    const armor::FitFigures total = total_of(armored.figures);
    print_armor_result(console,
                       fmt::format("{} pieces worn, {} triangles, mean stand-off {:.1f} mm, {:.1f} litres{}.\n",
                                   armored.placements.size(), total.triangles, total.stand_off_m * mm_per_m,
                                   total.litres, faults ? fmt::format(", {} faults", *faults) : ""),
                       armor_figures_json(armored.placements, armored.figures, faults));
}

int dress_body(const ArmorOptions& options, const Console& console) {
    require_armor_output(options, options.output, ".glb");
    const armor::Loadout loadout = required_loadout(options);
    const armor::ArmoredSubject armored = put_on(options.armor.wearer(), loadout);
    std::vector<Clip> clips;
    for (const Playback& playback : armored.subject.playlist) {
        if (!playback.is_rest()) clips.push_back(playback.clip);
    }
    if (!options.output.empty()) {
        Character character = armored.subject.outfit.character;
        for (Part& part : character.parts)
            std::ranges::transform(part.mesh.materials, part.mesh.materials.begin(), armor::with_palette_textures);
        write_atomically(options.output, encode_glb(character, clips));
    }
    for (const std::string& note : armored.subject.outfit.notes) console.err << "note: " << note << '\n';
    show_armor(options, armored, std::nullopt, console);
    return exit_passed;
}

int check_armor(const ArmorOptions& options, const Console& console) {
    constexpr int most_images = 60;
    const Path folder = options.output.empty() ? "reports" : options.output;
    const armor::Loadout loadout = required_loadout(options);
    ExamPlan plan = options.armor.plan();
    const armor::ArmoredSubject armored = put_on(options.armor.wearer(), loadout);
    ProgressBar bar(console.err);
    plan.on_frame_done = bar.counter(count_frames(armored.subject));
    const auto command_for = [&](const CaseResult& result) {
        std::vector<std::string> words = options.armor.words();
        words.insert(words.begin(), {"fitgate", "armor", "check"});
        words.insert(words.end(), {"--gates", result.gate});
        return words;
    };
    const RunRecord record = report_alone(
        {check_subject(armored.subject, plan, options.no_images ? 0 : most_images, folder)}, folder, command_for);
    show_armor(options, armored, summarise_sample(0, record.cases).faults, console);
    return conclude(record, {console.out, console.err});
}

double median_cpu_ms(const std::function<void()>& work) {
    std::array<double, 51> times_ms{};
    for (double& time_ms : times_ms) {
        const std::clock_t start = std::clock();
        work();
        time_ms = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    std::ranges::sort(times_ms);
    return times_ms[times_ms.size() / 2];
}

int time_armor(const ArmorOptions& options, const Console& console) {
    const Character body = options.armor.wearer().outfit.character;
    armor::Loadout loadout;
    std::vector<armor::Slot> slots;
    const double kit_ms = median_cpu_ms([&] { loadout = required_loadout(options); });
    const double measure_ms = median_cpu_ms([&] { slots = armor::measure_slots(body); });
    const double draft_ms =
        median_cpu_ms([&] { draft_armor(body.skeleton, slots, place_pieces(loadout.pieces, slots), loadout.knobs); });
    print_armor_result(
        console,
        fmt::format("CPU time, medians: build the kit {:.2f} ms, measure {:.2f} ms, draft {:.2f} ms\n", kit_ms,
                    measure_ms, draft_ms),
        to_text({{"schema", 1}, {"kit_ms", kit_ms}, {"measure_ms", measure_ms}, {"draft_ms", draft_ms}}));
    return exit_passed;
}

Action declare_armor(Arguments& arguments) {
    const auto options = std::make_shared<ArmorOptions>();
    arguments.required("ACTION", options->action,
                       "measure a body's slots; write the kit's files; dress a body; check it; or time the drafting");
    options->armor.declare(arguments, "A generator config, or a body and its clothes. For kit, the folder to write");
    arguments.option("-o,--out", options->output,
                     "For measure a JSON file, for dress a GLB, for check a folder (default: reports)");
    arguments.option("--picture", options->picture, "For dress and check, a PNG of the first clip's first frame");
    arguments.offer_json();
    arguments.flag("--no-images", options->no_images, "For check, write no pictures of faults");
    arguments.option("--jobs", options->jobs, 1, 4096, "Threads (default: every core)");
    return [options](const Console& console) {
        const std::vector<std::string> names{"measure", "kit", "dress", "check", "time"};
        constexpr std::array actions{measure_body, build_kit, dress_body, check_armor, time_armor};
        require_one_of(options->action, names, "action", "fitgate armor");
        require_armor_output(*options, options->picture, ".png");
        const JobLimit job_limit(options->jobs);
        return actions[std::ranges::find(names, options->action) - names.begin()](*options, console);
    };
}

}  // namespace

Command armor_command() {
    return {"armor", "Measure a body for rigid armour, build the kit, put it on and check it",
            "fitgate armor check body.gltf --suit knight --set bulk=1.2 --clips walk.glb --picture knight.png",
            declare_armor};
}

}  // namespace fitgate
