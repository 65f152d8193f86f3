#pragma once
#include "qa/analysis/patches/patch.h"

namespace fitgate {

/// Sums up where the bare skin of one part visibly crosses a garment that it was clear of at rest.
std::optional<Contact> find_contact(Frame& frame, PartIndex skin, PartIndex garment);

}  // namespace fitgate
