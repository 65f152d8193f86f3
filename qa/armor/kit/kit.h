#pragma once

#include "qa/armor/draft/piece.h"
#include "qa/io/files.h"

namespace fitgate::armor {

inline constexpr int piece_manifest_schema = 1;
inline constexpr int kit_table_schema = 1;
inline constexpr std::size_t most_triangles_per_piece = 20'000;

using Kit = std::vector<Piece>;

/// The table of the three suits that ship with fitgate.
Path builtin_kit_table();

/// A table of numbers, one piece's manifest, or a folder of either. Throws `InputError`, naming the key at fault.
Kit read_kit(const Path& path);

/// Writes `NAME.glb` and `NAME.json` for each piece, and the palette. Returns the number of bytes.
/// Throws `InputError` if a piece does not use the palette.
std::size_t write_kit(const Kit& kit, const Path& folder);

}  // namespace fitgate::armor
