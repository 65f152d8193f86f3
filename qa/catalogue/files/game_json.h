#pragma once

#include "qa/catalogue/catalogue.h"
#include "qa/io/json_value.h"

namespace fitgate::catalogue {

/// The page that describes a catalogue's files.
inline constexpr const char* manual_page = "docs/catalogue.md";

// The game's own files. They may hold keys that are not known here; a wrong value throws `InputError`.

Hiding read_hiding(const JsonValue& field);
Listing read_listing(const JsonValue& field);
/// Tints that are given by region are put in order from the catalogue's manifest.
Descriptor read_look(const JsonValue& field, const Catalogue& catalogue);

/// A visual descriptor in a file of its own, named after that file.
Descriptor read_descriptor(const Path& path, const Catalogue& catalogue);

enum class GameFile { coverage, listing, look };

/// The keys that are a slip of the hand from a known one which is not given, each with that one.
std::vector<std::pair<std::string, std::string>> misspelt_keys(const JsonValue& field, GameFile kind);

// The way back.
std::string tint_text(Rgba tint);
Json listing_json(const Listing& listing);

}  // namespace fitgate::catalogue
