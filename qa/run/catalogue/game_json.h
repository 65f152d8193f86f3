#pragma once

#include "qa/analysis/catalogue/catalogue.h"
#include "qa/run/suite/field.h"

namespace fitgate::catalogue {

/// The page that describes a catalogue's files.
inline constexpr const char* manual_page = "docs/catalogue.md";

// The game's own files. They may hold keys that are not known here; a wrong value throws `InputError`.

/// `"#RRGGBB"`, or three or four numbers from 0 to 1.
Rgba read_tint(const Field& field);

Hiding read_hiding(const Field& field);
Listing read_listing(const Field& field);
/// Tints that are given by region are put in order from the catalogue's manifest.
Descriptor read_look(const Field& field, const Catalogue& catalogue);

/// A visual descriptor in a file of its own, named after that file.
Descriptor read_descriptor(const Path& path, const Catalogue& catalogue);

enum class GameFile { coverage, listing, look };

/// The keys that are a slip of the hand from a known one which is not given, each with that one.
std::vector<std::pair<std::string, std::string>> misspelt_keys(const Field& field, GameFile kind);

// The same as text.
std::string tint_text(Rgba tint);
std::string hiding_json(const Hiding& hiding);
std::string listing_json(const Listing& listing);

}  // namespace fitgate::catalogue
