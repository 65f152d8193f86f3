#pragma once

#include <span>

#include "qa/catalogue/catalogue.h"
#include "qa/io/files.h"
#include "qa/model/error.h"

namespace fitgate::catalogue {

/// Adds the manifest, these garments and the outfits to a catalogue whose files are listed. What is wrong in one file
/// or entry is kept as a flaw, and does not stop the others.
void read_game_files(Catalogue& catalogue, std::span<const std::string> garments);

/// The problem and the remedy in an error about `file`, without the file's name or full stops.
std::pair<std::string, std::string> problem_and_remedy(const InputError& error, const Path& file);

}  // namespace fitgate::catalogue
