#pragma once

#include <string_view>

namespace fitgate {

/// What an English name suggests. Names only settle what shape, weights and colour leave open.
enum class Hint { skin, anatomy, feature, hair, headwear, garment };

bool hints_at(std::string_view name, Hint hint);

}  // namespace fitgate
