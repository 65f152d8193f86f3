#pragma once

#include "qa/armor/wearer.h"

namespace fitgate::testing {

/// A generated body that plays these built-in clips.
armor::Wearer generated_wearer(const Config& config, const std::vector<std::string>& clips = {}, float fps = 8);

/// A heavy child, unlike the bodies that the kit was drawn on.
Config stout_child();

/// An open tube from 0.3 to 0.7 of a slot, 0.2 m each way.
armor::Piece tube_piece(armor::SlotType slot, float radius);

}  // namespace fitgate::testing
