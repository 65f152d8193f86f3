#pragma once

#include <string>

namespace fitgate {

/// In the unit that one can picture: "840 mm²", "12.5 cm²" or "5030 cm²".
std::string area_text(double area_mm2);

}  // namespace fitgate
