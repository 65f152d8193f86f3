#pragma once

#include <span>
#include <string>

#include "qa/model/character.h"
#include "qa/model/clip.h"

namespace fitgate {

/// The version of the "fitgate" extras that carry a part's `Declaration`.
inline constexpr int glb_extras_schema = 1;

/// A GLB of the character, which may have no parts, and of clips on its skeleton. Every part is written as a skinned
/// mesh. The same input gives the same bytes, and `read_asset` gives it back, culled parts last.
std::string encode_glb(const Character& character, std::span<const Clip> clips = {});

}  // namespace fitgate
