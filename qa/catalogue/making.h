#pragma once

#include "qa/catalogue/catalogue.h"
#include "qa/io/files.h"
#include "qa/model/character.h"
#include "qa/shells/recipe.h"
#include "qa/shells/segment_files.h"

namespace fitgate::catalogue {

using segments::add_segment_files;
using segments::NewFiles;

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
