#include "qa/command/glb_arguments.h"

#include <ostream>

#include "qa/command/output_file.h"
#include "qa/exam/playlist.h"
#include "qa/motion/sampling.h"

namespace fitgate {

void GlbArguments::declare(Arguments& arguments) {
    arguments.required("-o,--output,--out", output, "The GLB file to write");
    arguments.flag("--builtin-clips", with_builtin_clips, "Include idle, walk, run, crouch, reach and sit");
    arguments.option("--clips", clips, "Include the clips of FILE[#NAME], fitted to this body");
}

void GlbArguments::require_output_apart_from(std::span<const std::string> inputs) const {
    require_output_file(output, ".glb", inputs);
    require_output_file(output, ".glb", clips);
}

std::vector<Clip> GlbArguments::clips_for(const Character& character, const Console& console) const {
    std::vector<ClipFile> files;
    if (with_builtin_clips) files.push_back(builtin_clip_file("*"));
    for (const std::string& argument : clips) files.push_back(read_clip_file(argument));
    std::vector<std::string> notes;
    std::vector<Clip> fitted;
    for (Playback& playback : make_playlist(character, files, {fps_of_keys, Proportions::from_body}, notes)) {
        if (!playback.is_rest()) fitted.push_back(std::move(playback.clip));
    }
    for (const std::string& note : notes) console.err << note << '\n';
    return fitted;
}

}  // namespace fitgate
