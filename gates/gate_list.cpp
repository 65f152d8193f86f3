#include "gates/gate_list.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {

std::vector<const GateInfo*> GateList::all() const {
    std::vector<const GateInfo*> gates;
    gates.reserve(frame_gates.size() + other_gates.size());
    for (const FrameGate* gate : frame_gates) gates.push_back(&gate->info);
    gates.insert(gates.end(), other_gates.begin(), other_gates.end());
    return gates;
}

std::vector<const FrameGate*> GateList::select(std::span<const std::string> names, std::string_view place) const {
    std::vector<std::string> known;
    std::vector<const FrameGate*> selected;
    for (const FrameGate* gate : frame_gates) {
        known.emplace_back(gate->info.name);
        if (names.empty() || std::find(names.begin(), names.end(), gate->info.name) != names.end())
            selected.push_back(gate);
    }
    for (const std::string& name : names) {
        if (std::find(known.begin(), known.end(), name) != known.end()) continue;
        throw InputError(fmt::format("{}: there is no gate \"{}\" for characters (nearest: \"{}\").\nChoose from: {}.",
                                     place, name, nearest_name(name, known), join(known)));
    }
    return selected;
}

Limits::Setting GateList::make_limit(std::string_view gate_dot_name, double value, std::string_view place) const {
    std::vector<std::string> known;
    for (const GateInfo* gate : all()) {
        for (const LimitInfo& limit : gate->limits) {
            known.push_back(fmt::format("{}.{}", gate->name, limit.name));
            if (known.back() != gate_dot_name) continue;
            if (value >= limit.lowest && value <= limit.highest)
                return {std::string(gate->name), std::string(limit.name), value};
            throw InputError(fmt::format("{}: {} cannot be {}.\nGive a value from {} to {}.", place, gate_dot_name,
                                         value, limit.lowest, limit.highest));
        }
    }
    throw InputError(fmt::format("{}: there is no limit \"{}\" (nearest: \"{}\").\nThe limits are: {}.", place,
                                 gate_dot_name, nearest_name(gate_dot_name, known), join(known)));
}

Limits::Setting GateList::parse_limit(std::string_view text, std::string_view place) const {
    const std::size_t equals = text.find('=');
    const std::string number(equals == std::string_view::npos ? "" : text.substr(equals + 1));
    char* end = nullptr;
    const double value = std::strtod(number.c_str(), &end);
    if (number.empty() || *end != '\0') {
        throw InputError(
            fmt::format("{}: cannot read \"{}\".\nWrite GATE.NAME=NUMBER, such as poke.depth_mm=2.5.", place, text));
    }
    return make_limit(text.substr(0, equals), value, place);
}

Figures limits_in_force(const std::vector<const GateInfo*>& gates, const Limits& limits) {
    Figures figures;
    for (const GateInfo* gate : gates) {
        for (const LimitInfo& limit : gate->limits)
            figures[fmt::format("{}.{}", gate->name, limit.name)] = limits.get(*gate, limit.name);
    }
    return figures;
}

}  // namespace fitgate
