#include "qa/shells/segment_files.h"

#include "qa/io/asset_file.h"
#include "qa/io/glb_writer.h"
#include "qa/model/error.h"
#include "qa/outfit/assemble.h"

namespace fitgate::segments {

void write_new_files(const Path& folder, const NewFiles& files, bool may_replace) {
    for (const auto& [file, bytes] : files) {
        if (may_replace || !std::filesystem::exists(folder / file)) continue;
        throw InputError((folder / file).string() +
                         ": the file exists.\nPass --force to replace it, or write elsewhere.");
    }
    for (const auto& [file, bytes] : files) write_atomically(folder / file, bytes);
}

Character read_segmented_body(const Path& file, const std::vector<std::string>& exclude) {
    const Asset asset = read_asset(file);
    const auto declares_skin = [](const Part& part) { return part.declared.role == Role::skin; };
    Selection selection{.exclude = exclude};
    if (std::ranges::none_of(asset.character.parts, declares_skin)) selection.body = {"*"};
    Character body = assemble_outfit({&asset, 1}, selection).character;
    std::erase_if(body.parts, [](const Part& part) { return part.role != Role::skin; });
    return segment_body(body);
}

void add_segment_files(NewFiles& files, const Path& folder, const Character& segmented) {
    for (const Part& part : segmented.parts)
        files[folder / (part.name + ".glb")] = encode_glb({part.name, segmented.skeleton, {part}});
}

}  // namespace fitgate::segments
