#pragma once

#include "qa/analysis/catalogue/catalogue.h"
#include "qa/io/files.h"
#include "qa/model/character.h"
#include "qa/tailor/shell/recipe.h"

namespace fitgate::catalogue {

/// Bytes by path. Everything is made before anything is written, so that a refusal leaves no half of it.
using NewFiles = std::map<Path, std::string>;

/// Throws `InputError`, and writes nothing, if one of them exists and may not be replaced.
void write_new_files(const Path& folder, const NewFiles& files, bool may_replace);

/// The body's file, or its dressed file's skin, in segments.
Character read_segmented_body(const Path& file, const std::vector<std::string>& exclude);

/// A file `seg_<segment>.glb` in `folder` for each part.
void add_segment_files(NewFiles& files, const Path& folder, const Character& segmented);

/// A garment for every body, the reference first.
struct MadeGarment {
    Item item;
    std::vector<std::pair<std::string, std::string>> glb_by_body;
    std::string mask_png;
};

/// The recipe's shell on each body, which is in segments and is named as in its catalogue.
MadeGarment make_shells(const shell::Recipe& recipe, std::span<const Character> bodies);

void add_garment_files(NewFiles& files, const MadeGarment& garment);

/// Cells of these colours with a faint twill, as an albedo for `lay_out_in_cells`.
std::shared_ptr<const Texture> woven_albedo(std::span<const Rgba> colours, int cells_across);

/// The manifest's text, or that of a new one, with these entries added or brought up to date; all else in it stays.
/// Nothing if it has comments, which would be lost.
std::optional<std::string> manifest_with(const Path& manifest, std::span<const Item> items);

}  // namespace fitgate::catalogue
