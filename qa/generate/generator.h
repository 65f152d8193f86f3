#pragma once

#include "qa/generate/config.h"
#include "qa/model/character.h"

namespace fitgate {

/// The only part that an expression changes. Its triangle count is the same for all of them.
inline constexpr std::string_view face_part_name = "face";
inline constexpr std::string_view ears_part_name = "ears";

/// Drawn skin, then garments from the inside out, then culled skin. The same config gives the same character.
/// Throws `InputError` for a config that `validate` refuses, or a mistake in a garment's script.
Character build_character(const Config& config);

/// Throws `InputError` for an unknown zone, slot, garment or knob, or a value out of range, naming the nearest valid
/// one. `place` opens the message.
void validate(const Config& config, std::string_view place);

}  // namespace fitgate
