#pragma once

#include "qa/model/character.h"

namespace fitgate {

/// The trait that says how a part got its weights: "authored", "heat" or "nearest".
inline constexpr const char* weighting_trait = "weights";

/// A mesh's weights always add up to 1, so a reader keeps in this trait what they added up to in the file. It is a
/// fact about that file, and is never written.
inline constexpr const char* weight_sums_trait = "read.weight_sums";

/// `sums` has one value per source vertex. Only those that are not 1 are kept.
void declare_weight_sums(Declaration& declared, std::span<const float> sums);

/// One per vertex of the part's mesh.
std::vector<float> weight_sums_of(const Part& part);

}  // namespace fitgate
