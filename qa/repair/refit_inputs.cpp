#include "qa/repair/refit_inputs.h"

#include <algorithm>

#include "qa/io/asset_file.h"
#include "qa/model/error.h"

namespace fitgate {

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

}  // namespace fitgate
