#include "qa/suite/subjects/play_plan.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "qa/io/file_glob.h"
#include "qa/io/hash.h"
#include "qa/io/json.h"
#include "qa/io/rig_family_file.h"
#include "qa/io/spring_file.h"
#include "qa/io/text.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/sampling.h"
#include "qa/outfit/engine_weights.h"
#include "qa/suite/content_keys.h"

namespace fitgate {
namespace {

void add_clips(ClipFile file, const PlayOptions& play, std::vector<SuiteClip>& clips) {
    std::string how = fmt::format("{} {} {} {} {} {}", play.fps, static_cast<int>(play.proportions), play.is_continuous,
                                  play.is_in_full, play.has_springs, content_key_of(file.asset.character));
    for (std::size_t i = 0; play.families && i < play.families->size(); ++i)
        how += encode_rig_family((*play.families)[i]);
    file.has_other_clips = false;
    for (Clip& clip : std::exchange(file.asset.clips, {})) {
        const std::string key = content_key_of(clip, file.asset.character.skeleton) + content_hash(how);
        const auto is_same = [&](const SuiteClip& known) {
            return known.key == key && known.file.asset.file == file.asset.file;
        };
        if (std::ranges::none_of(clips, is_same))
            clips.emplace_back(SuiteClip{file, play, key}).file.asset.clips = {std::move(clip)};
    }
}

void add_builtin_clips(const JsonValue& item, const PlayOptions& play, std::vector<SuiteClip>& clips) {
    try {
        add_clips(builtin_clip_file(item.text().substr(builtin_prefix.size())), play, clips);
    } catch (const InputError& unknown) {
        const std::string text = unknown.what();
        const std::size_t end = text.rfind(".\n");
        item.refuse(text.substr(0, end), text.substr(end + 2, text.size() - end - 3));
    }
}

/// Entries that share the suite's clips would each report the same file.
void add_broken_file(const SuiteEntry& entry, const std::string& name, const std::string& problem) {
    const auto is_it = [&](const std::unique_ptr<Subject>& subject) {
        const std::vector<CaseName> cases = subject->cases();
        return !cases.empty() && cases[0].subject == name;
    };
    if (std::none_of(entry.suite.subjects.begin(), entry.suite.subjects.end(), is_it))
        entry.add(broken_subject(name, problem));
}

void add_clips_of_files(const SuiteEntry& entry, const JsonValue& item, const PlayOptions& play,
                        std::vector<SuiteClip>& clips) {
    const std::string text = item.text();
    std::vector<Path> files = expand_glob(entry.folder, text);
    const std::size_t hash_sign = files.empty() ? text.rfind('#') : std::string::npos;
    if (hash_sign != std::string::npos) files = expand_glob(entry.folder, text.substr(0, hash_sign));
    if (files.empty()) files = entry.files(item);
    for (const Path& path : files) {
        entry.suite.input_files.insert(path.string());
        const std::string argument = path.string() + (hash_sign == std::string::npos ? "" : text.substr(hash_sign));
        try {
            add_clips(read_clip_file(argument), play, clips);
        } catch (const InputError& error) {
            add_broken_file(entry, printable(argument), error.what());
        }
    }
}

/// Every Mixamo clip is called "mixamo.com".
void name_clips_uniquely(std::vector<SuiteClip>& clips) {
    std::vector<Path> files;
    std::map<std::string, int> uses{{std::string(rest_clip_name), 1}};
    for (const SuiteClip& clip : clips) {
        files.emplace_back(clip.file.asset.file);
        ++uses[clip.name()];
    }
    const std::vector<std::string> labels = labels_of_files(files);
    for (std::size_t i = 0; i < clips.size(); ++i) {
        std::string& name = clips[i].file.asset.clips[0].name;
        if (uses[name] == 1) continue;
        name.insert(0, labels[i] + ":");
        if (++uses[name] > 1) name += fmt::format("#{}", uses[name]);
    }
}

PlayOptions read_play_options(const SuiteEntry& entry, Proportions proportions) {
    PlayOptions play{.proportions = proportions};
    if (const JsonValue fps = entry.setting("fps"); fps.is_text()) {
        if (fps.text() != "keys")
            fps.refuse(fmt::format("cannot use \"{:.80}\"", fps.text()), R"(Give a number without quotes, or "keys")");
        play.fps = fps_of_keys;
    } else if (fps.is_given()) {
        play.fps = static_cast<float>(fps.number(0.01, 1000));
    }
    if (const JsonValue keep = entry.setting("keep_proportions"); keep.is_given())
        play.proportions = keep.flag() ? Proportions::from_body : Proportions::from_clip;
    if (const JsonValue continuous = entry.setting("continuous"); continuous.is_given())
        play.is_continuous = continuous.flag();
    if (const JsonValue in_full = entry.setting("every_frame"); in_full.is_given()) play.is_in_full = in_full.flag();
    if (const JsonValue springs = entry.setting("springs"); springs.is_given())
        play.has_springs = !springs.json().is_boolean() || springs.flag();
    std::vector<Path> rigs;
    for (const std::string& path : entry.setting("rigs").texts())
        entry.suite.input_files.insert(rigs.emplace_back(entry.folder / path).string());
    if (!rigs.empty())
        play.families = std::make_shared<std::vector<RigFamily>>(load_rig_families(rigs, canonical_skeleton()));
    return play;
}

/// They are in the suite, or in a file that it names.
std::optional<JsonValue> read_declared_springs(const SuiteEntry& entry) {
    JsonValue said = entry.setting("springs");
    if (!said.is_given() || said.json().is_boolean()) return std::nullopt;
    if (said.is_text()) {
        const Path file = entry.folder / said.text();
        entry.suite.input_files.insert(file.string());
        said = JsonValue(file, spring_manual);
    }
    // A mistake is refused now, and not once for each subject.
    Skeleton none;
    std::vector<std::string> unneeded;
    declare_springs(said, none, &unneeded);
    return said;
}

void note_sampling(const SuiteEntry& entry, const PlayPlan& plan, float fps) {
    if (plan.clips.empty()) return entry.note("Where no clips are listed, only the rest pose is examined.");
    entry.note(fps == fps_of_keys ? "Clips are examined at their own keys."
                                  : fmt::format("Clips are examined at {} frames a second.", fps));
    std::vector<std::string> raster_gates;
    for (const FrameGate* gate : plan.exam.gates) {
        if (gate->is_raster && applies_to(*gate, false)) raster_gates.emplace_back(gate->info.name);
    }
    if (plan.exam.raster_frames == 0 || raster_gates.empty()) return;
    entry.note(
        fmt::format("Raster gates ({}) look at the rest pose and {} frame{} of each clip; the others at every frame.",
                    join(raster_gates), plan.exam.raster_frames, plan.exam.raster_frames == 1 ? "" : "s"));
}

}  // namespace

std::vector<std::string> with_play_keys(std::vector<std::string> keys) {
    keys.insert(keys.end(), {"gates", "clips", "fps", "continuous", "every_frame", "keep_proportions", "raster_frames",
                             "layers", "influences", "springs", "rigs", "coverage"});
    return keys;
}

std::shared_ptr<const PlayPlan> read_play_plan(const SuiteEntry& entry, Proportions proportions) {
    const auto plan = std::make_shared<PlayPlan>();
    const JsonValue gates = entry.setting("gates");
    if (gates.is_given() && gates.items().empty())
        gates.refuse("the list is empty", "Leave the key out to run them all");
    plan->exam.gates = entry.gates.select(gates.texts(), gates.place());
    plan->exam.limits = entry.limits();
    if (const JsonValue frames = entry.setting("raster_frames"); frames.is_given())
        plan->exam.raster_frames = frames.whole_number(0, most_frames_per_clip);
    plan->layers = entry.setting("layers").texts();
    if (const JsonValue count = entry.setting("influences"); count.is_given()) {
        plan->influences = count.whole_number(1, most_kept_influences);
        entry.note(fmt::format("Each vertex keeps its {} heaviest weights.", plan->influences));
    }
    plan->springs = read_declared_springs(entry);

    const PlayOptions play = read_play_options(entry, proportions);
    plan->families = play.families;
    for (const JsonValue& item : entry.setting("clips").items()) {
        if (item.text().starts_with(builtin_prefix)) {
            add_builtin_clips(item, play, plan->clips);
        } else {
            add_clips_of_files(entry, item, play, plan->clips);
        }
    }
    name_clips_uniquely(plan->clips);

    note_sampling(entry, *plan, play.fps);
    if (play.is_continuous) entry.note("Clips are also examined between their frames.");
    for (const auto& [name, value] : limits_in_force(plan->exam)) {
        if (entry.suite.heading.limits.try_emplace(name, value).first->second != value)
            entry.note(fmt::format("Some subjects have {} {}.", name, value));
    }
    for (const Limits::Setting& setting : plan->exam.limits.settings) {
        if (!setting.part_glob.empty())
            entry.note(fmt::format("{} has {}.{} {}.", setting.part_glob, setting.gate, setting.name, setting.value));
    }
    return plan;
}

}  // namespace fitgate
