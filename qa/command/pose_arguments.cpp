#include "qa/command/pose_arguments.h"

#include "qa/model/names.h"
#include "qa/motion/builtin_clips.h"

namespace fitgate {

void PoseArguments::declare(Arguments& arguments) {
    arguments.option("--clip", clip, "The pose: rest, a built-in clip or FILE[#NAME] (default: idle)");
    arguments.option("--time", time_s, 0, 1e6, "Seconds into the clip");
    arguments.option("--azimuth", azimuth_deg, -360, 360, "Degrees from the front to the first view (default: 20)");
}

std::optional<ClipFile> PoseArguments::clip_file() const {
    const std::string wanted = clip.empty() ? "idle" : clip;
    if (wanted == rest_clip_name) return std::nullopt;
    std::vector<std::string> names{std::string(rest_clip_name)};
    for (const Clip& builtin : builtin_clips()) {
        if (builtin.name == wanted) return builtin_clip_file(wanted);
        names.push_back(builtin.name);
    }
    if (wanted.find_first_of("./:") == std::string::npos) require_one_of(wanted, names, "clip", "--clip");
    return read_clip_file(wanted);
}

}  // namespace fitgate
