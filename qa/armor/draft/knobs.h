#pragma once

#include <map>

#include "qa/armor/draft/palette.h"
#include "qa/armor/draft/slots.h"

namespace fitgate::armor {

struct KnobInfo {
    std::string name;
    double fallback = 0;
    double lowest = 0;
    double highest = 1;
};

/// `bulk` and `bulk.REGION`; `follow`; `wear`, `grime`, `dust` and `glow`, each also with `.SLOT_TYPE`.
std::span<const KnobInfo> all_knobs();

class Knobs {
public:
    /// Throws `InputError`, opening with `place`, for an unknown knob or a value out of its range.
    void set(const std::string& name, double value, std::string_view place);

    /// The overall bulk times that of the type's region.
    float bulk(SlotType type) const;
    float follow() const { return value_of("follow"); }
    State state(SlotType type) const;

private:
    float value_of(const std::string& name) const;

    std::map<std::string, double> values_;
};

}  // namespace fitgate::armor
