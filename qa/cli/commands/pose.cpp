#include <ostream>

#include <fmt/format.h>

#include "qa/cli/commands.h"
#include "qa/command/outfit_arguments.h"
#include "qa/command/output_file.h"
#include "qa/io/obj_writer.h"
#include "qa/model/error.h"

namespace fitgate {
namespace {

struct PoseOptions {
    OutfitArguments outfit_files;
    double time_s = 0;
    std::string out;
};

int run_pose(const PoseOptions& options, const Console& console) {
    const OutfitFiles outfit_files = options.outfit_files.outfit_files();
    const Path out = options.out;
    refuse_to_overwrite({&out, 1}, outfit_files.files);
    refuse_to_overwrite({&out, 1}, outfit_files.clips);
    const DressedSubject subject = load_subject(outfit_files);
    const Playback& playback = subject.playlist.back();
    if (subject.playlist.size() > 2) {
        throw InputError(fmt::format("--clips names {} clips, and a pose needs one.\nPick it, as in --clips '{}'.",
                                     subject.playlist.size() - 1, subject.playlist[1].argument));
    }
    if (options.time_s > 0 && playback.is_rest())
        console.err << "note: There is no clip, so this is the rest pose. Add --clips.\n";
    for (const std::string& note : subject.outfit.notes) console.err << "note: " << note << '\n';
    const Character& character = subject.outfit.character;
    const float time_s = playback.times_s.front() + static_cast<float>(options.time_s);
    write_atomically(options.out, encode_posed_obj(character, posture_at(character.skeleton, playback, time_s)));
    console.out << fmt::format("Wrote {} triangles to {}\n", triangle_count(character), options.out);
    return exit_passed;
}

Action declare_pose(Arguments& arguments) {
    const auto options = std::make_shared<PoseOptions>();
    options->outfit_files.declare(arguments);
    arguments.option("--time", options->time_s, 0, 1e6, "Seconds from the clip's start (default: 0)");
    arguments.required("-o,--out", options->out, "The OBJ file to write");
    return [options](const Console& console) { return run_pose(*options, console); };
}

}  // namespace

Command pose_command() {
    return {"pose", "Write the character, as fitgate poses it, to an OBJ file",
            "fitgate pose body.gltf shirt.gltf --clips walk.glb --time 0.5 -o posed.obj", declare_pose};
}

}  // namespace fitgate
