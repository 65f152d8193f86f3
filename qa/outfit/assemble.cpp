#include "qa/outfit/assemble.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/outfit/engine_weights.h"
#include "qa/outfit/kinds.h"
#include "qa/outfit/levels.h"
#include "qa/outfit/rebinding.h"

namespace fitgate {
namespace {

void drop_hidden_parts(Outfit& outfit) {
    std::vector<std::string> names;
    for (const Part& part : outfit.character.parts) {
        if (part.is_hidden) names.push_back(part.name);
    }
    std::erase_if(outfit.character.parts, [](const Part& part) { return part.is_hidden; });
    if (!names.empty()) outfit.notes.push_back(fmt::format("Hidden in the file, and so left out: {}.", join(names)));
}

std::vector<std::string> names_of_kind(const Character& character, Kind kind) {
    std::vector<std::string> names;
    for (const Part& part : character.parts) {
        if (kind_of(part) == kind) names.push_back(part.name);
    }
    return names;
}

}  // namespace

Outfit assemble_outfit(std::span<const Asset> assets, const Selection& selection) {
    Outfit outfit;
    Character& character = outfit.character;
    character.skeleton = assets[0].character.skeleton;
    character.expressions = assets[0].character.expressions;
    std::vector<std::string> files;
    for (const Asset& asset : assets) {
        if (asset.character.parts.empty()) {
            throw InputError(fmt::format(
                "{}: the file holds no triangles.\nIf it is an animation, give it a --clips of its own.", asset.file));
        }
        if (std::find(files.begin(), files.end(), asset.file) != files.end()) {
            throw InputError(fmt::format("{}: the file is given twice.\nName each file once.", asset.file));
        }
        files.push_back(asset.file);
        outfit.notes.insert(outfit.notes.end(), asset.warnings.begin(), asset.warnings.end());
        character.parts.insert(character.parts.end(), asset.character.parts.begin(), asset.character.parts.end());
    }
    const bool is_skin_given = apply_selection(character.parts, selection, files[0]);
    drop_hidden_parts(outfit);
    if (selection.influences > 0) keep_influences(character, selection.influences);
    read_levels_from_names(character.parts, assets);
    for (const Asset& asset : assets.subspan(1)) rebind_parts(character, asset, assets[0].file, outfit.notes);
    work_out_kinds(character,
                   is_skin_given      ? SkinSearch::none
                   : files.size() > 1 ? SkinSearch::body_file
                                      : SkinSearch::whole_character,
                   files[0]);

    const std::vector<std::string> labels = distinct_labels(files);
    character.name = join(labels, "+");
    name_parts_uniquely(character.parts, files, labels);
    // A body's file may hold clothes too, and each of those is a garment of its own.
    for (Part& part : character.parts) {
        if (files.size() > 1 && (part.file != files[0] || part.role == Role::skin))
            part.garment = labels[std::ranges::find(files, part.file) - files.begin()];
    }
    const std::vector<std::string> skin = names_of_kind(character, Kind::skin);
    if (skin.empty()) {
        throw InputError(fmt::format(
            "{}: --exclude, --role or hidden nodes leave no skin to check.\nNarrow them, or name the skin with --body.",
            files[0]));
    }
    if (!is_skin_given && files.size() == 1) {
        outfit.notes.push_back(fmt::format(
            "Guessed that the skin is {}. If that is wrong, correct it with --role GLOB=KIND.", join(skin)));
    }
    return outfit;
}

}  // namespace fitgate
