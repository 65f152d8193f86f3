#include "qa/command/outfit_arguments.h"

#include <cstdlib>
#include <sstream>

#include "qa/io/rig_family_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/outfit/engine_weights.h"

namespace fitgate {
namespace {

GivenKind read_role(const std::string& text) {
    const std::size_t sign = text.rfind('=');
    const std::optional<Kind> kind = sign == std::string::npos ? std::nullopt : kind_named(text.substr(sign + 1));
    if (!kind)
        throw InputError("--role: cannot use \"" + text + "\".\nWrite GLOB=KIND, with one of: " + kind_names() + ".");
    return {text.substr(0, sign), *kind};
}

}  // namespace

void OutfitArguments::declare(Arguments& arguments) {
    Selection& selection = outfit_files_.selection;
    arguments.required("FILE", outfit_files_.files,
                       "The body, then what it wears, from the skin outwards (glTF, VRM, FBX, Collada or OBJ)");
    arguments.option("--clips", outfit_files_.clips,
                     "FILE for all its clips, FILE#NAME for one, builtin:GLOB, or builtin:rom for each joint's range; "
                     "may be repeated");
    arguments.option("--rigs", rigs_, "A rig's map, or a folder of them, for retargeting clips (default: recognised)");
    arguments.flag("--keep-proportions", keep_proportions_, "Take only rotations and the scaled hips from the clips");
    arguments.option("--influences", selection.influences, 1, most_kept_influences,
                     "Keep so many of a vertex's heaviest weights and blend them linearly, as an engine does");
    arguments.flag("--no-springs", no_springs_, "Do not simulate spring bones");
    arguments.option("--body", selection.body, "A glob over node, mesh and material names: this is skin");
    arguments.option("--exclude", selection.exclude,
                     "A glob: leave this out (spare weapons, other LODs, simulated cloth)");
    arguments.option("--allow-through", selection.allow_through,
                     "A glob: this may show through what is over it (horns, hair)");
    arguments.option("--role", roles_, "GLOB=KIND, to correct what a part was taken for: " + kind_names());
    arguments.option("--layers", layers_,
                     "GLOB,GLOB: garments from the inside out, where their order is not as it lies");
}

void OutfitArguments::declare_frame_rate(Arguments& arguments) {
    arguments.option("--fps", fps_, "Frames a second, or \"keys\" for each clip's own keys");
    arguments.flag("--continuous", outfit_files_.play.is_continuous,
                   "Look between the frames too, where cloth and skin move most; at most three times the work");
    arguments.flag("--every-frame", outfit_files_.play.is_in_full,
                   "Search each frame in full, and keep no answer from the frames beside it");
}

OutfitFiles OutfitArguments::outfit_files() const {
    OutfitFiles outfit_files = outfit_files_;
    outfit_files.play.proportions = keep_proportions_ ? Proportions::from_body : Proportions::from_clip;
    outfit_files.play.has_springs = !no_springs_;
    if (!rigs_.empty()) {
        outfit_files.play.families = std::make_shared<std::vector<RigFamily>>(
            load_rig_families(std::vector<Path>(rigs_.begin(), rigs_.end()), canonical_skeleton()));
    }
    for (const std::string& role : roles_) outfit_files.selection.roles.push_back(read_role(role));
    std::istringstream layers(layers_);
    for (std::string glob; std::getline(layers, glob, ',');) outfit_files.selection.layers.push_back(glob);
    char* end = nullptr;
    outfit_files.play.fps = fps_ == "keys" ? fps_of_keys : std::strtof(fps_.c_str(), &end);
    if (end != nullptr && (*end != '\0' || !(outfit_files.play.fps >= 0.01F && outfit_files.play.fps <= 1000))) {
        throw InputError("--fps: cannot use \"" + fps_ + "\".\nGive a number from 0.01 to 1000, or \"keys\".");
    }
    return outfit_files;
}

std::vector<std::string> OutfitArguments::words() const {
    std::vector<std::string> all;
    for (const std::string& file : outfit_files_.files) all.push_back(file.starts_with('-') ? "./" + file : file);
    for (const std::string& clips : outfit_files_.clips) all.insert(all.end(), {"--clips", clips});
    std::ranges::copy(flags(), std::back_inserter(all));
    return all;
}

std::vector<std::string> OutfitArguments::flags() const {
    std::vector<std::string> words;
    for (const std::string& glob : outfit_files_.selection.body) words.insert(words.end(), {"--body", glob});
    for (const std::string& glob : outfit_files_.selection.exclude) words.insert(words.end(), {"--exclude", glob});
    for (const std::string& glob : outfit_files_.selection.allow_through)
        words.insert(words.end(), {"--allow-through", glob});
    for (const std::string& role : roles_) words.insert(words.end(), {"--role", role});
    if (!layers_.empty()) words.insert(words.end(), {"--layers", layers_});
    if (fps_ != OutfitArguments().fps_) words.insert(words.end(), {"--fps", fps_});
    if (outfit_files_.play.is_continuous) words.emplace_back("--continuous");
    if (outfit_files_.play.is_in_full) words.emplace_back("--every-frame");
    if (keep_proportions_) words.emplace_back("--keep-proportions");
    for (const std::string& path : rigs_) words.insert(words.end(), {"--rigs", path});
    if (no_springs_) words.emplace_back("--no-springs");
    if (const int count = outfit_files_.selection.influences; count > 0)
        words.insert(words.end(), {"--influences", std::to_string(count)});
    return words;
}

}  // namespace fitgate
