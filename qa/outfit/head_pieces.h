#pragma once

#include "qa/outfit/pieces.h"

namespace fitgate {

/// The piece that closes round the skull most tightly, from the brow down; null if none does.
Piece* find_face(std::span<Piece> pieces, const Landmarks& landmarks);

/// Marks, of the pieces that have no kind yet, the small ones that lie in or on the face.
void mark_features(std::span<Piece> pieces, const Piece* face, const Landmarks& landmarks);

/// Marks, of the pieces that have no kind yet, those on the head that are strands or lie next to the scalp.
void mark_hair(std::span<Piece> pieces, const Landmarks& landmarks);

}  // namespace fitgate
