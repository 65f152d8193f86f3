#include "qa/exam/playlist.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/exam/clip_fit.h"
#include "qa/exam/clip_transfer.h"
#include "qa/io/asset_file.h"
#include "qa/judge/fault_tracker.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/builtin_clips.h"
#include "qa/motion/morph_binding.h"
#include "qa/motion/range_of_motion.h"
#include "qa/motion/sampling.h"
#include "qa/motion/springs.h"
#include "qa/outfit/engine_weights.h"
#include "qa/outfit/outfit.h"

namespace fitgate {

Playback rest_playback() {
    return {{std::string(rest_clip_name), {}, {}}, {0}, {}};
}

float worst_time_s(const Playback& playback, const Finding& finding) {
    const auto past_ms = finding.figures.find(past_frame_figure);
    return playback.times_s.at(finding.frame) +
           (past_ms == finding.figures.end() ? 0 : static_cast<float>(past_ms->second / 1000));
}

ClipFile builtin_clip_file(const std::string& glob) {
    ClipFile file{{.file = "builtin", .character = {.skeleton = canonical_skeleton()}}, true, true, glob == "rom"};
    std::vector<std::string> names;
    for (const Clip& clip : builtin_clips()) {
        if (glob_matches(glob, names.emplace_back(clip.name))) file.asset.clips.push_back(clip);
    }
    names.emplace_back("rom");
    if (file.is_range_of_motion) file.asset.clips = {range_of_motion_clip()};
    if (!file.asset.clips.empty()) return file;
    throw InputError(fmt::format("there is no built-in clip \"{}\" (nearest: \"{}\").\nChoose from: {}.", glob,
                                 nearest_name(glob, names), join(names)));
}

ClipFile read_clip_file(const std::string& argument) {
    if (argument.starts_with(builtin_prefix)) return builtin_clip_file(argument.substr(builtin_prefix.size()));
    // Either half may hold a '#', so the file is the longest start of the argument that exists.
    std::size_t split = argument.size();
    std::error_code error;
    while (split != 0 && split != std::string::npos && !std::filesystem::exists(argument.substr(0, split), error))
        split = argument.rfind('#', split - 1);
    if (split == 0 || split == std::string::npos) split = std::min(argument.rfind('#'), argument.size());

    ClipFile file{read_asset(argument.substr(0, split))};
    for (Part& part : file.asset.character.parts)
        part = {.name = part.name, .mesh = {.joints = std::move(part.mesh.joints)}};
    file.asset.textures.clear();
    std::vector<Clip>& clips = file.asset.clips;
    if (clips.empty())
        throw InputError(
            fmt::format("{}: the file holds no animation.\nExport it again with its clips.", file.asset.file));
    file.has_other_clips = clips.size() > 1;
    const auto require_all_playable = [&] {
        for (const Clip& clip : clips) require_playable(file.asset, clip);
    };
    if (split == argument.size()) {
        require_all_playable();
        return file;
    }

    const std::string wanted = argument.substr(split + 1);
    std::vector<std::string> names;
    names.reserve(clips.size());
    for (const Clip& clip : clips) names.push_back(clip.name);
    const bool has_exact = std::find(names.begin(), names.end(), wanted) != names.end();
    // Blender's FBX calls a clip "Armature|Walk".
    std::erase_if(
        clips, [&](const Clip& clip) { return has_exact ? clip.name != wanted : !clip.name.ends_with("|" + wanted); });
    if (clips.empty()) {
        throw InputError(
            fmt::format("{}: there is no clip \"{}\" (nearest: \"{}\").\nRun fitgate inspect on it for the list.",
                        file.asset.file, wanted, nearest_name(wanted, names)));
    }
    require_all_playable();
    return file;
}

std::vector<Playback> make_playlist(const Character& character, std::span<const ClipFile> files,
                                    const PlayOptions& options, std::vector<std::string>& notes) {
    if (!files.empty()) require_garments_to_follow(character);
    std::vector<std::string> paths;
    std::map<std::string, int> uses{{std::string(rest_clip_name), 1}};
    for (const ClipFile& file : files) {
        paths.push_back(file.asset.file);
        for (const Clip& clip : file.asset.clips) ++uses[clip.name];
    }
    const std::vector<std::string> labels = distinct_labels(paths);

    std::vector<Playback> playlist{rest_playback()};
    std::vector<std::string> undersampled;
    for (std::size_t i = 0; i < files.size(); ++i) {
        const Asset& source = files[i].asset;
        for (const Clip& clip : source.clips) {
            Playback playback{{},
                              {},
                              source.file,
                              options.is_continuous,
                              options.has_springs && !character.skeleton.springs.empty(),
                              files[i].is_range_of_motion,
                              options.is_in_full};
            if (files[i].has_other_clips) playback.argument += (files[i].is_builtin ? ":" : "#") + clip.name;
            playback.times_s = blaming(source.file, [&] { return frame_times(clip, options.fps); });
            TransferredClip transferred = transfer_clip(character, files[i], clip, options, notes);
            transferred.clip.morph_tracks = bind_morph_tracks(clip, source.file, character);
            require_clip_to_fit(character, source, clip, transferred, notes);
            playback.clip = std::move(transferred.clip);
            if (playback.has_springs)
                playback.clip = blaming(
                    source.file, [&] { return with_springs_baked(character.skeleton, std::move(playback.clip)); });
            // Every Mixamo clip is called "mixamo.com".
            std::string& name = playback.clip.name;
            if (uses[clip.name] > 1) name = labels[i] + ":" + clip.name;
            if (uses[clip.name] > 1 && ++uses[name] > 1) name += fmt::format("#{}", uses[name]);
            if (!options.is_continuous && (clip.frames_per_s == 0 || clip.frames_per_s > options.fps) &&
                key_times(clip).size() > playback.times_s.size())
                undersampled.push_back(name);
            playlist.push_back(std::move(playback));
        }
    }
    if (!undersampled.empty()) {
        notes.push_back(
            fmt::format("These clips have more keys than the {} frames a second that were checked; --fps keys checks "
                        "every key: {}.",
                        options.fps, join(undersampled)));
    }
    return playlist;
}

void note_how_it_is_posed(const Character& character, std::span<const Playback> playlist,
                          std::vector<std::string>& notes) {
    const Skeleton& skeleton = character.skeleton;
    const bool has_clips = playlist.size() > 1;
    if (!skeleton.springs.empty()) {
        std::size_t bones = 0;
        for (const SpringChain& chain : skeleton.springs) bones += chain.bones.size();
        const std::string how =
            !has_clips ? "move only in a clip"
            : playlist[1].has_springs
                ? fmt::format("were simulated in each clip at {} steps a second, after settling for {} s",
                              spring_steps_per_s, spring_settling_s)
                : "were not simulated, since springs are turned off";
        note_once(fmt::format("Spring bones ({}) {}.", bones, how), notes);
    }
    if (!skeleton.constraints.empty() && !has_clips)
        note_once("Node constraints move their bones only in a clip.", notes);

    EngineDifference difference(character);
    if (!difference.is_possible()) return;
    constexpr std::size_t most_looks = 16;
    for (const Playback& playback : playlist) {
        for (std::size_t frame = 0; frame < playback.times_s.size(); frame += playback.times_s.size() / most_looks + 1)
            difference.look_at(posture_at(skeleton, playback, playback.times_s[frame]), playback.clip.name);
    }
    note_once(difference.note(has_clips), notes);
}

Posture posture_at(const Skeleton& skeleton, const Playback& playback, float time_s) {
    return playback.is_rest() ? rest_posture(skeleton) : sample_posture(skeleton, playback.clip, time_s);
}

}  // namespace fitgate
