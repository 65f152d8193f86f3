#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace fitgate {

/// One choice on each axis.
using Combination = std::vector<std::size_t>;

/// In counting order, the last axis fastest.
std::vector<Combination> all_combinations(std::span<const std::size_t> axis_sizes);

/// Few combinations, sorted, among which any two choices on different axes meet.
std::vector<Combination> pairwise_combinations(std::span<const std::size_t> axis_sizes);

/// `count` of the combinations, in their order, as unlike each other as can be. `seed` decides which.
std::vector<Combination> sample_combinations(std::vector<Combination> all, std::size_t count, std::string_view seed);

}  // namespace fitgate
