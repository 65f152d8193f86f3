#include <ostream>

#include <fmt/format.h>

#include "qa/cli/commands.h"
#include "qa/generate/builtin_clips.h"
#include "qa/generate/generator.h"
#include "qa/io/config_file.h"
#include "qa/io/glb_writer.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/sampling.h"
#include "qa/run/playlist.h"

namespace fitgate {
namespace {

struct BuildOptions {
    std::string config;
    std::string output;
    std::vector<std::string> clips;
    bool with_builtin_clips = false;
};

std::vector<Clip> clips_to_export(const BuildOptions& options, const Character& character, const Console& console) {
    std::vector<ClipFile> files;
    if (options.with_builtin_clips) {
        files.push_back(
            {{.file = "built-in", .character = {.skeleton = canonical_skeleton()}, .clips = builtin_clips()}});
    }
    for (const std::string& argument : options.clips) files.push_back(read_clip_file(argument));
    std::vector<std::string> notes;
    std::vector<Clip> clips;
    for (Playback& playback : make_playlist(character, files, {fps_of_keys, Proportions::from_body}, notes)) {
        if (!playback.is_rest()) clips.push_back(std::move(playback.clip));
    }
    for (const std::string& note : notes) console.err << note << '\n';
    return clips;
}

Action declare_build(Arguments& arguments) {
    const auto options = std::make_shared<BuildOptions>();
    arguments.required("CONFIG", options->config, "A character's JSON config; `fitgate knobs` lists what it may hold");
    arguments.required("-o,--output", options->output, "The GLB file to write");
    arguments.flag("--builtin-clips", options->with_builtin_clips, "Include idle, walk, run, crouch, reach and sit");
    arguments.option("--clips", options->clips, "Include the clips of FILE[#NAME], fitted to this body");
    return [options](const Console& console) {
        if (to_lower(Path(options->output).extension().string()) != ".glb") {
            throw InputError(
                fmt::format("{}: the output is a GLB file.\nGive it a name that ends in .glb.", options->output));
        }
        Character character = build_character(read_config(options->config));
        for (Part& part : character.parts) part.file = options->config;
        const std::vector<Clip> clips = clips_to_export(*options, character, console);
        write_atomically(options->output, encode_glb(character, clips));
        console.out << fmt::format("Wrote {}: {} triangles, {} clips.\n", options->output, triangle_count(character),
                                   clips.size());
        return exit_passed;
    };
}

}  // namespace

Command build_command() {
    return {"build", "Generate a character from a config",
            "fitgate build fixtures/cast/pirate-captain.json -o pirate.glb --builtin-clips", declare_build};
}

}  // namespace fitgate
