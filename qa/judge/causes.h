#pragma once

#include "qa/judge/digest.h"

namespace fitgate {

/// The garments, and bodies, whose shape is not the one that the baseline holds.
using ChangedGarments = std::set<std::string>;

/// Which of a fault's two garments someone must open: the outer, unless only the inner has changed.
const std::string& garment_to_open(const std::string& inner, const std::string& outer, const ChangedGarments& changed);

/// The causes lack their sentences.
std::vector<Cause> group_into_causes(std::span<const Site> sites, const ChangedGarments& changed);

}  // namespace fitgate
