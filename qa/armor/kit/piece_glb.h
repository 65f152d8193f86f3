#pragma once

#include <array>

#include "qa/armor/draft/piece.h"

namespace fitgate::armor {

/// The palette as PNG files: colour, metal and roughness, and glow.
const std::array<Texture, 3>& palette_textures();

/// A material of the palette gets them only to be written, since encoding them takes longer than drafting a suit.
Material with_palette_textures(Material material);

/// One rigid mesh in its slot's frame. It names the palette's files, which belong in the same folder.
/// The piece must use the palette.
std::string encode_piece_glb(const Piece& piece);

}  // namespace fitgate::armor
