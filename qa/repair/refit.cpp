#include "qa/repair/refit.h"

#include <algorithm>

#include "qa/command/output_file.h"
#include "qa/io/asset_file.h"
#include "qa/outfit/assemble.h"
#include "qa/repair/gltf/revised_file.h"
#include "qa/repair/mend/refit.h"
#include "qa/repair/outputs.h"
#include "qa/repair/refit_inputs.h"

namespace fitgate {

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
