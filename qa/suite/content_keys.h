#pragma once

#include "qa/model/character.h"
#include "qa/model/clip.h"

namespace fitgate {

/// A hash of everything that a gate can see of the character. Where its files lie is left out.
std::string content_key_of(const Character& character);

std::string content_key_of(const Clip& clip, const Skeleton& skeleton);

/// A hash of this program's own file, or empty if it cannot be read.
const std::string& program_key();

}  // namespace fitgate
