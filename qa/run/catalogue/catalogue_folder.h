#pragma once

#include "qa/analysis/catalogue/catalogue.h"
#include "qa/io/files.h"
#include "qa/model/error.h"

namespace fitgate::catalogue {

/// The version of `catalogue.json`. One without a "schema" key is taken to be of version 1.
inline constexpr int conventions_schema = 1;

/// Whether the folder has a body in segments.
bool is_catalogue(const Path& folder);

/// Lists the folder and reads its JSON files, but no model or picture. What is wrong in the game's own files is kept
/// as flaws. Throws `InputError` if the folder is no catalogue, or for a mistake in `catalogue.json`.
Catalogue read_catalogue(const Path& folder);

/// The problem and the remedy in an error about `file`, without the file's name or full stops.
std::pair<std::string, std::string> problem_and_remedy(const InputError& error, const Path& file);

}  // namespace fitgate::catalogue
