#pragma once

namespace fitgate {

/// Raised whenever the same input may be measured differently. It retires every cached result, and tells the figures
/// in results and baselines that can be compared from those that cannot.
inline constexpr int analysis_version = 4;

}  // namespace fitgate
