#include "qa/armor/draft/knobs.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate::armor {

std::span<const KnobInfo> all_knobs() {
    static const std::vector<KnobInfo> knobs = [] {
        std::vector<KnobInfo> list{{"bulk", 1, 0, 3}, {"follow", 0.7}};
        for (const std::string& region : region_names()) list.push_back({"bulk." + region, 1, 0, 3});
        for (const char* state : {"wear", "grime", "dust", "glow"}) {
            list.push_back({state});
            for (const std::string& type : slot_type_names()) list.push_back({fmt::format("{}.{}", state, type)});
        }
        return list;
    }();
    return knobs;
}

void Knobs::set(const std::string& name, double value, std::string_view place) {
    const auto knob = std::ranges::find(all_knobs(), name, &KnobInfo::name);
    if (knob == all_knobs().end()) {
        std::vector<std::string> names;
        for (const KnobInfo& known : all_knobs()) names.push_back(known.name);
        throw InputError(
            fmt::format("{}: armour has no knob \"{}\" (nearest: \"{}\").\nUse bulk, bulk.REGION ({}), follow, or "
                        "wear, grime, dust or glow, alone or as wear.SLOT.",
                        place, name, nearest_name(name, names), join(region_names())));
    }
    if (!(value >= knob->lowest && value <= knob->highest)) {
        throw InputError(fmt::format("{}: {} cannot be {}.\nGive a value from {} to {}.", place, name, value,
                                     knob->lowest, knob->highest));
    }
    values_[name] = value;
}

float Knobs::value_of(const std::string& name) const {
    const auto given = values_.find(name);
    return static_cast<float>(given != values_.end() ? given->second
                                                     : std::ranges::find(all_knobs(), name, &KnobInfo::name)->fallback);
}

float Knobs::bulk(SlotType type) const {
    return value_of("bulk") * value_of("bulk." + region_names()[static_cast<std::size_t>(region_of(type))]);
}

State Knobs::state(SlotType type) const {
    const auto of_piece = [&](const std::string& name) {
        const std::string own = name + "." + to_string(type);
        return value_of(values_.contains(own) ? own : name);
    };
    return {of_piece("wear"), of_piece("grime"), of_piece("dust"), of_piece("glow")};
}

}  // namespace fitgate::armor
