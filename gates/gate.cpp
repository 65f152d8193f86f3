#include "gates/gate.h"

#include <algorithm>
#include <stdexcept>

#include "qa/model/names.h"

namespace fitgate {

double Limits::get(const GateInfo& gate, std::string_view name, std::string_view garment) const {
    for (auto setting = settings.rbegin(); setting != settings.rend(); ++setting) {
        const bool applies =
            setting->part_glob.empty() || (!garment.empty() && glob_matches(setting->part_glob, garment));
        if (setting->gate == gate.name && setting->name == name && applies) return setting->value;
    }
    const auto limit = std::find_if(gate.limits.begin(), gate.limits.end(),
                                    [&](const LimitInfo& known) { return known.name == name; });
    if (limit == gate.limits.end()) throw std::logic_error("no limit " + std::string(name));
    return limit->default_value;
}

}  // namespace fitgate
