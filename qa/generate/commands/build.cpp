#include <ostream>

#include <fmt/format.h>

#include "qa/command/glb_arguments.h"
#include "qa/generate/config_file.h"
#include "qa/generate/feature.h"
#include "qa/generate/generator.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/io/glb_writer.h"

namespace fitgate {
namespace {

struct BuildOptions {
    std::string config;
    std::vector<std::string> garments;
    GlbArguments glb;
};

Action declare_build(Arguments& arguments) {
    const auto options = std::make_shared<BuildOptions>();
    arguments.required("CONFIG", options->config, "A character's JSON config; `fitgate knobs` lists what it may hold");
    arguments.option("--garments", options->garments, "A folder of your own garments; may be repeated");
    options->glb.declare(arguments);
    return [options](const Console& console) {
        options->glb.require_output_apart_from({&options->config, 1});
        Character character = build_character(read_config(options->config, gen::wardrobe_of(options->garments)));
        for (Part& part : character.parts) part.file = options->config;
        const std::vector<Clip> clips = options->glb.clips_for(character, console);
        write_atomically(options->glb.output, encode_glb(character, clips));
        console.out << fmt::format("Wrote {}: {} triangles, {} clips.\n", options->glb.output,
                                   triangle_count(character), clips.size());
        return exit_passed;
    };
}

}  // namespace

Command build_command() {
    return {"build", "Generate a character from a config",
            "fitgate build fixtures/cast/pirate-captain.json -o pirate.glb --builtin-clips", declare_build};
}

}  // namespace fitgate
