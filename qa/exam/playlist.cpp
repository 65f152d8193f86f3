#include "qa/exam/playlist.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/judge/fault_tracker.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/sampling.h"
#include "qa/outfit/outfit.h"
#include "qa/outfit/rebinding.h"

namespace fitgate {
namespace {

bool moves_a_morph(const Character& character, const Clip& clip) {
    for (const Part& part : character.parts) {
        for (const MorphTarget& morph : part.mesh.morphs) {
            const auto moves_it = [&](const MorphTrack& track) { return track.morph == morph.name; };
            if (std::any_of(clip.morph_tracks.begin(), clip.morph_tracks.end(), moves_it)) return true;
        }
    }
    return false;
}

/// Two rigs often share a `root` and nothing else, and such a clip would pass by standing still.
void require_clip_to_fit(const Character& character, const Asset& source, const Clip& clip,
                         std::vector<std::string>& notes) {
    const Skeleton& own = source.character.skeleton;
    const std::vector<std::string> joints = joint_names(character.skeleton);
    std::vector<std::string> missing;
    std::size_t moved = 0;
    for (const Track& track : clip.tracks) {
        const BoneIndex bone = find_bone(character.skeleton, own[track.bone].name);
        if (bone == no_bone && own[track.bone].is_joint) missing.push_back(own[track.bone].name);
        if (bone != no_bone && (character.skeleton[bone].is_joint || joints.empty())) ++moved;
    }
    if (moved == 0 && moves_a_morph(character, clip)) return;
    if (moved == 0 || (moved < missing.size() && 2 * moved < joints.size())) {
        const std::string example = missing.empty() ? ""
                                                    : fmt::format(": it has no \"{}\" (nearest: \"{}\")", missing[0],
                                                                  nearest_name(missing[0], joints));
        throw InputError(fmt::format(
            "{}: clip \"{}\" moves {} of the bones of {}{}.\nRetarget the clip, or export both from the same armature.",
            source.file, clip.name, moved == 0 ? "none" : fmt::format("only {}", moved), character.parts[0].file,
            example));
    }
    if (missing.empty()) return;
    const std::string note = fmt::format("Tracks for bones that the body lacks were not played: {}.", join(missing));
    if (std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(note);
}

/// A garment that stands still while the body walks out of it would fail for the wrong reason.
void require_garments_to_follow(const Character& character) {
    if (joint_names(character.skeleton).empty()) return;
    for (const Part& part : character.parts) {
        if (part.file == character.parts[0].file || follows_a_joint(character.skeleton, part)) continue;
        throw InputError(
            fmt::format("{}: \"{}\" has no skin weights and hangs on no bone, so it cannot follow a clip.\nExport it "
                        "with its armature, or check it without --clips.",
                        part.file, part.name));
    }
}

}  // namespace

Playback rest_playback() {
    return {{std::string(rest_clip_name), {}, {}}, {0}, {}};
}

float worst_time_s(const Playback& playback, const Finding& finding) {
    const auto past_ms = finding.figures.find(past_frame_figure);
    return playback.times_s.at(finding.frame) +
           (past_ms == finding.figures.end() ? 0 : static_cast<float>(past_ms->second / 1000));
}

ClipFile read_clip_file(const std::string& argument) {
    // Either half may hold a '#', so the file is the longest start of the argument that exists.
    std::size_t split = argument.size();
    std::error_code error;
    while (split != 0 && split != std::string::npos && !std::filesystem::exists(argument.substr(0, split), error))
        split = argument.rfind('#', split - 1);
    if (split == 0 || split == std::string::npos) split = std::min(argument.rfind('#'), argument.size());

    ClipFile file{read_asset(argument.substr(0, split))};
    file.asset.character.parts.clear();
    file.asset.textures.clear();
    std::vector<Clip>& clips = file.asset.clips;
    if (clips.empty())
        throw InputError(
            fmt::format("{}: the file holds no animation.\nExport it again with its clips.", file.asset.file));
    file.has_other_clips = clips.size() > 1;
    if (split == argument.size()) return file;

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
            require_clip_to_fit(character, source, clip, notes);
            Playback playback{bind_clip(clip, source.character.skeleton, character.skeleton, options.proportions),
                              {},
                              source.file,
                              options.is_continuous};
            if (files[i].has_other_clips) playback.argument += "#" + clip.name;
            try {
                playback.times_s = frame_times(clip, options.fps);
            } catch (const InputError& too_long) {
                throw InputError(source.file + ": " + too_long.what());
            }
            // Every Mixamo clip is called "mixamo.com".
            std::string& name = playback.clip.name;
            if (uses[clip.name] > 1) name = labels[i] + ":" + clip.name;
            if (uses[clip.name] > 1 && ++uses[name] > 1) name += fmt::format("#{}", uses[name]);
            if (!options.is_continuous && key_times(clip).size() > playback.times_s.size())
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

}  // namespace fitgate
