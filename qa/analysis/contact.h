#pragma once

#include "qa/analysis/posed_cover.h"

namespace fitgate {

/// Sums up the visible crossings of skin that the garment does not cover, and that was clear of it at rest.
std::optional<Contact> find_contact(Frame& frame, const PosedCover& posed, std::span<const Crossing> crossings);

}  // namespace fitgate
