#pragma once

#include "qa/model/character.h"

namespace fitgate {

/// The trait that says how a part got its weights: "authored", "heat" or "nearest".
inline constexpr const char* weighting_trait = "weights";

/// A mesh's weights always add up to 1, so a reader keeps in this trait what they added up to in the file. It is a
/// fact about that file, and is never written.
inline constexpr const char* weight_sums_trait = "read.weight_sums";

struct WeightSum {
    std::uint32_t source_vertex = 0;
    float sum = 0;
};

/// `sums` has one value per source vertex. Only those that are not 1 are kept.
void declare_weight_sums(Declaration& declared, std::span<const float> sums);

/// In the order of their vertices.
std::vector<WeightSum> declared_weight_sums(const Declaration& declared);

}  // namespace fitgate
