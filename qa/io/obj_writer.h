#pragma once

#include "qa/motion/skinning.h"

namespace fitgate {

/// The drawn parts in world space, one `o` group each.
std::string encode_posed_obj(const Character& character, const Posture& posture);

}  // namespace fitgate
