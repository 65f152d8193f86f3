#include "qa/repair/refit.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/command/output_file.h"
#include "qa/io/asset_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/outfit/assemble.h"
#include "qa/repair/gltf/revised_file.h"
#include "qa/repair/mend/refit.h"
#include "qa/repair/outputs.h"

namespace fitgate {
namespace {

/// `torso_upper` is left out, since it stands in for some of `torso`.
std::vector<std::string> files_of_body(const std::string& body) {
    std::error_code error;
    if (!std::filesystem::is_directory(body, error)) return {body};
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::directory_iterator(body, error)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with("seg_") && name.ends_with(".glb") && name != "seg_torso_upper.glb")
            files.push_back(entry.path().string());
    }
    if (files.empty())
        throw InputError(body + ": the folder holds no seg_*.glb.\nName a body's file, or its folder of segments.");
    std::sort(files.begin(), files.end());
    return files;
}

/// All of the skin, drawn, and nothing that the file says the body wears.
std::vector<Asset> read_bare_body(const std::string& body) {
    std::vector<Asset> assets;
    for (const std::string& file : files_of_body(body)) {
        std::vector<Part>& parts = assets.emplace_back(read_asset(file)).character.parts;
        std::erase_if(parts, [](const Part& part) { return part.declared.role.value_or(Role::skin) != Role::skin; });
        for (Part& part : parts) {
            part.declared.role = Role::skin;
            part.declared.culled = false;
        }
    }
    return assets;
}

std::vector<Asset> dressed_in(std::vector<Asset> body, Asset garment) {
    for (Part& part : garment.character.parts) part.file = garment.file;
    body.push_back(std::move(garment));
    return body;
}

/// Coarse cloth cuts the corner of a bent joint, which no fit at rest can know.
std::vector<Playback> everyday_playlist(const Character& character, std::vector<std::string>& notes) {
    constexpr float fps = 8;
    ClipFile everyday = builtin_clip_file("*");
    std::erase_if(everyday.asset.clips,
                  [](const Clip& clip) { return clip.name != "idle" && clip.name != "walk" && clip.name != "run"; });
    try {
        std::vector<std::string> unneeded;
        return make_playlist(character, {&everyday, 1}, {fps, Proportions::from_body}, unneeded);
    } catch (const InputError&) {
        notes.emplace_back(
            "The built-in clips do not play on this rig, so the garment was fitted at rest only. Give --clips.");
        return {rest_playback()};
    }
}

}  // namespace

void refit_garment(const RefitRequest& request, const std::function<void(const Refitted&)>& done) {
    std::vector<ClipFile> clips;
    std::vector<std::string> inputs;
    for (const std::string& argument : request.clips)
        inputs.push_back(clips.emplace_back(read_clip_file(argument)).asset.file);
    for (const std::vector<std::string>* bodies : {&request.reference, &request.targets}) {
        for (const std::string& body : *bodies) std::ranges::copy(files_of_body(body), std::back_inserter(inputs));
    }
    std::vector<Path> outputs = glb_names(request.targets);
    for (Path& output : outputs) output = request.folder / output;
    refuse_to_overwrite(outputs, inputs);

    std::vector<Asset> assets;
    for (const std::string& body : std::span(request.reference).first(request.reference.size() - 1))
        std::ranges::move(read_bare_body(body), std::back_inserter(assets));
    const auto assemble = [](std::span<const Asset> files) { return assemble_outfit(files, {}); };
    const repair::Workpiece reference(dressed_in(std::move(assets), read_asset(request.reference.back())), assemble);
    const Asset& garment = reference.assets().back();

    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const std::vector<Asset> body = read_bare_body(request.targets[i]);
        repair::Revision revision = repair::carry_over(reference, assemble_outfit(body, {}).character);
        const repair::Workpiece fitted(dressed_in(body, repair::worn_parts(revision)), assemble);
        const Character& character = fitted.outfit().character;
        std::vector<std::string> notes;
        const std::vector<Playback> playlist =
            clips.empty() ? everyday_playlist(character, notes) : make_playlist(character, clips, request.play, notes);
        const repair::Remedies remedies{.hide = false, .is_new_body = true, .push_limits = request.push_limits};
        const repair::Mended mended = repair::mend(character, poses_of(character.skeleton, playlist), remedies);
        repair::replace_worn_parts(revision, fitted.revisions(mended).back().asset);
        write_atomically(outputs[i], encode_revision(garment, revision, outputs[i].parent_path()));

        DressedSubject written{assemble_outfit(dressed_in(body, read_asset(outputs[i])), {}), {outputs[i].string()}};
        if (!can_revise_in_full(garment.file)) written.outfit.notes.push_back(conversion_note(garment.file));
        written.outfit.notes.insert(written.outfit.notes.end(), notes.begin(), notes.end());
        written.playlist = playlist;
        done({request.targets[i], outputs[i], check_subject(written, request.plan, 0, request.folder)});
    }
}

}  // namespace fitgate
