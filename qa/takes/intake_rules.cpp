#include "qa/takes/intake_rules.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/io/text.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/humanoid/recognition.h"
#include "qa/takes/files/texture_size.h"

namespace fitgate {
namespace {

bool moves_anything(const Clip& clip) {
    const auto varies = [](const auto& channel) {
        return std::any_of(channel.values.begin(), channel.values.end(),
                           [&](const auto& value) { return !value.isApprox(channel.values[0]); });
    };
    return std::any_of(clip.tracks.begin(), clip.tracks.end(), [&](const Track& track) {
        return varies(track.translation) || varies(track.rotation) || varies(track.scale);
    });
}

}  // namespace

RuleAnswer choose_family(const TakeRigs& rigs, AdmittedTake& take) {
    const Skeleton& skeleton = take.character.skeleton;
    const RecognisedRig rig = rigs.is_family_forced ? RecognisedRig{spelt_as_in(skeleton, rigs.families.front())}
                                                    : recognise_rig(take.character, rigs.families);
    if (!rig.problem.empty())
        return {Status::fail, fmt::format("{} Unmapped bones: {}.", rig.problem, join(unmapped_joints(skeleton, {})))};
    take.family = rig.family;
    take.mapping = map_bones(take.family, skeleton, rigs.target.rig());
    const std::vector<std::string> unmapped = unmapped_joints(skeleton, take.mapping.sources);
    const std::string rest = unmapped.empty() ? "" : " Unmapped bones: " + join(unmapped) + ".";
    if (!take.mapping.problem.empty()) return {Status::fail, take.mapping.problem + rest};
    if (rig.is_guessed)
        return {
            Status::warn,
            "No family has this rig, so it was mapped by its shape. Read and pin the map with fitgate suggest-map."};
    return {Status::pass, fmt::format("{}, map version {}.{}", take.family.name, take.family.version, rest)};
}

RuleAnswer choose_take(const std::string& wanted, std::vector<Clip>& clips) {
    const auto keep_if_any = [&](const auto& test) {
        const bool found = std::any_of(clips.begin(), clips.end(), test);
        if (found) std::erase_if(clips, [&](const Clip& clip) { return !test(clip); });
        return found;
    };
    const auto names = [&] {
        std::vector<std::string> list;
        list.reserve(clips.size());
        for (const Clip& clip : clips) list.push_back(clip.name);
        return list;
    };
    if (clips.empty()) return {Status::skipped, "The file has none."};
    if (wanted.empty()) {
        if (!keep_if_any(moves_anything)) clips.resize(1);
    } else if (!keep_if_any([&](const Clip& clip) { return clip.name == wanted; }) &&
               !keep_if_any([&](const Clip& clip) { return clip.name.ends_with("|" + wanted); })) {
        return {Status::fail, fmt::format("There is no take \"{}\" (nearest: \"{}\"). The file has: {}.",
                                          printable(wanted), nearest_name(wanted, names()), join(names()))};
    }
    if (clips.size() == 1) return {Status::pass, fmt::format("\"{}\".", clips[0].name)};
    return {Status::fail, fmt::format("The file has {} takes. Pick one with --take: {}.", clips.size(), join(names()))};
}

RuleAnswer check_baked_motion(std::span<const Clip> clips) {
    if (!clips.empty() && !clips[0].refusal.empty()) {
        std::string reason = "It cannot be played: " + clips[0].refusal;
        std::ranges::replace(reason, '\n', ' ');
        return {Status::fail, reason};
    }
    const std::size_t frames = clips.empty() ? 0 : key_times(clips[0]).size();
    if (frames >= fewest_frames_per_loop && moves_anything(clips[0]))
        return {Status::pass, fmt::format("{} frames.", frames)};
    const std::string found =
        clips.empty() ? "it has no animation"
                      : fmt::format("\"{}\" has {} frame{}{}", clips[0].name, frames, frames == 1 ? "" : "s",
                                    frames >= fewest_frames_per_loop ? ", all alike" : "");
    return {Status::fail,
            fmt::format("The take was exported WITHOUT motion: {}. Export again with the whole range, baked.", found)};
}

RuleAnswer check_bind_pose(const AdmittedTake& take, const Skeleton& target, const ExportSidecar& sidecar) {
    constexpr float most_drop_deg = 15;
    const float drop_deg = arm_drop_deg(take.character, take.mapping, target);
    const std::string arms = fmt::format("arms {:.0f}° {} level", std::abs(drop_deg), drop_deg < 0 ? "above" : "below");
    if (std::abs(drop_deg) > most_drop_deg) {
        return {Status::warn, fmt::format("A-pose bind ({}). That is allowed for, but the arms need review.", arms)};
    }
    if (!sidecar.t_pose.value_or(true)) {
        return {Status::warn, fmt::format("The sidecar says A-pose, yet it measures {}. The arms need review.", arms)};
    }
    return {Status::pass, "Measured: " + arms + "."};
}

RuleAnswer check_skinned_mesh(const Character& character, const TakeSource& source) {
    const auto is_skinned = [](const Part& part) { return part.role != Role::rigid; };
    if (std::any_of(character.parts.begin(), character.parts.end(), is_skinned)) return {Status::pass, "Present."};
    if (to_lower(source.file.extension().string()) != ".fbx")
        return {Status::skipped, "This format states its rest pose."};
    if (source.allow_no_mesh)
        return {Status::warn, "There is no skinned mesh, so the nodes' rest pose stands in for the bind pose."};
    return {Status::fail,
            "The FBX has no skinned mesh, so its bind pose is unknown. Export it with its skin, or pass "
            "--allow-no-mesh if its nodes rest in that pose."};
}

RuleAnswer check_textures(const Asset& asset) {
    std::vector<std::string> large;
    std::size_t unread = 0;
    for (const auto& texture : asset.textures) {
        const int side_px = longer_side_px(*texture);
        if (side_px > largest_take_texture_px) large.push_back(fmt::format("{} ({} px)", texture->name, side_px));
        if (side_px == 0) ++unread;
    }
    if (!large.empty()) return {Status::warn, fmt::format("Too large: {}. Export without textures.", join(large))};
    if (asset.textures.empty()) return {Status::pass, "None."};
    return {Status::pass, fmt::format("{} named, {} of them absent or unreadable.", asset.textures.size(), unread)};
}

RuleAnswer check_sidecar(const Path& take, bool is_from_iclone, ExportSidecar& sidecar) {
    const Path path = sidecar_path(take);
    const std::string name = printable(path.filename().string());
    std::error_code error;
    if (!std::filesystem::exists(path, error)) {
        if (!is_from_iclone) return {Status::skipped, "Not an iClone take."};
        return {Status::warn, fmt::format("There is no {}. Write it with fitgate export-checklist.", name)};
    }
    try {
        sidecar = read_export_sidecar(path);
    } catch (const InputError& unreadable) {
        const std::string_view what = unreadable.what();
        return {Status::warn,
                name + printable(what.substr(what.starts_with(path.string()) ? path.string().size() : 0))};
    }
    if (sidecar.departures.empty()) return {Status::pass, name + "."};
    return {Status::warn, fmt::format("{} departs from the standard export: {}.", name, join(sidecar.departures))};
}

}  // namespace fitgate
