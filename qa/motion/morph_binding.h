#pragma once

#include "qa/model/character.h"
#include "qa/model/clip.h"

namespace fitgate {

/// Makes the morph channels of a worn file differ from those of every other file.
void mark_channels_of_garment(const Character& garment, const std::string& file, Character& character);

/// The clip's morph and expression tracks as they play on the character. A file's own clip moves only the meshes that
/// it keys. Another file's moves the meshes of the same names or, if there are none, every target of the same name.
std::vector<MorphTrack> bind_morph_tracks(const Clip& clip, std::string_view clip_file, const Character& character);

}  // namespace fitgate
