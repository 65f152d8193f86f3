#pragma once

#include "qa/catalogue/catalogue.h"
#include "qa/io/files.h"
#include "qa/model/error.h"

namespace fitgate::catalogue {

/// Whether the folder has a body in segments.
bool is_catalogue(const Path& folder);

/// Lists the folder and reads its JSON files, but no model or picture. What is wrong in the game's own files is kept
/// as flaws. Throws `InputError` if the folder is no catalogue, or for a mistake in `catalogue.json`.
Catalogue read_catalogue(const Path& folder);

/// The paths of the files in its folders. Models that lie beside those are no part of it.
std::vector<std::string> asset_paths(const Catalogue& catalogue);

}  // namespace fitgate::catalogue
