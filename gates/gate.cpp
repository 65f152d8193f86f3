#include "gates/gate.h"

#include <algorithm>
#include <stdexcept>

#include "qa/model/names.h"

namespace fitgate {

double Limits::get(const GateInfo& gate, std::string_view name, std::string_view garment) const {
    for (const std::string_view owner : {gate.name, gate.follows}) {
        for (auto setting = settings.rbegin(); setting != settings.rend(); ++setting) {
            const bool applies =
                setting->part_glob.empty() || (!garment.empty() && glob_matches(setting->part_glob, garment));
            if (setting->gate == owner && setting->name == name && applies) return setting->value;
        }
    }
    const auto limit = std::find_if(gate.limits.begin(), gate.limits.end(),
                                    [&](const LimitInfo& known) { return known.name == name; });
    if (limit == gate.limits.end()) throw std::logic_error("no limit " + std::string(name));
    const float scale = name.ends_with("_mm") ? figure_size : name.ends_with("_mm2") ? figure_size * figure_size : 1;
    return limit->default_value * (gate.scales_with_figure ? scale : 1);
}

}  // namespace fitgate
