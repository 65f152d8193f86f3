#pragma once

#include "qa/exam/playlist.h"

namespace fitgate {

/// The file itself, or a folder's segments. `torso_upper` is left out, since it stands in for some of `torso`.
std::vector<std::string> files_of_body(const std::string& body);

/// All of the skin, drawn, and nothing that the file says the body wears.
std::vector<Asset> read_bare_body(const std::string& body);

std::vector<Asset> dressed_in(std::vector<Asset> body, Asset garment);

/// What a garment is fitted for if no clips are given. Coarse cloth cuts the corner of a bent joint, which no fit at
/// rest can know.
std::vector<Playback> everyday_playlist(const Character& character, std::vector<std::string>& notes);

}  // namespace fitgate
