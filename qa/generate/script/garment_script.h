#pragma once

#include "qa/generate/wardrobe/garment.h"
#include "qa/io/files.h"

namespace fitgate::gen {

/// A script names the version that it was written for, and a word keeps its meaning within one.
inline constexpr int vocabulary_version = 1;

/// The garment takes the file's stem as its name. Throws `InputError` for a mistake in the script, as its `make` may.
Garment read_garment_script(const Path& file);

/// Every global that a script may read.
std::vector<std::string> vocabulary_names();

/// Whether a garment, a knob or one of its choices may have this name.
bool is_plain_name(std::string_view name);

}  // namespace fitgate::gen
