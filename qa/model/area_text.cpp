#include "qa/model/area_text.h"

#include <fmt/format.h>

namespace fitgate {

std::string area_text(double area_mm2) {
    if (area_mm2 < 999.5) return fmt::format("{:.0f} mm²", area_mm2);
    return fmt::format("{:.{}f} cm²", area_mm2 / 100, area_mm2 < 9995 ? 1 : 0);
}

}  // namespace fitgate
