#pragma once

#include <string>

namespace fitgate::testing {

/// In centimetres with Z up: a triangle with its first corner at (100, 0, 50), skinned to the joint "elbow", which
/// rises by 100 in a second. `interpolation` is Collada's word for both keys.
std::string collada_text(const std::string& interpolation = "LINEAR");

}  // namespace fitgate::testing
