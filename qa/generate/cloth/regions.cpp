#include <algorithm>
#include <cmath>

#include "qa/generate/cloth/cutting.h"

namespace fitgate::gen {
namespace {

/// Fields are scaled so that 1 is about the size of a face.
constexpr float face_turn_deg = 30;
constexpr float face_across = 0.4F;

}  // namespace

Region operator&(Region a, const Region& b) {
    a.fields.insert(a.fields.end(), b.fields.begin(), b.fields.end());
    return a;
}

Region where(ChartFunction field) {
    return {{std::move(field)}};
}

Region above(Station station) {
    return where([=](const Chart& at) { return at.level - station.level; });
}

Region below(Station station) {
    return where([=](const Chart& at) { return station.level - at.level; });
}

Region between(Station lower, Station upper) {
    return above(lower) & below(upper);
}

Region within(ArmStation station) {
    return where([=](const Chart& at) { return station.reach - at.reach; });
}

Region beyond(ArmStation station) {
    return where([=](const Chart& at) { return at.reach - station.reach; });
}

Region in_front(float turn_deg) {
    return where([=](const Chart& at) { return (turn_deg - at.turn_deg) / face_turn_deg; });
}

Region behind(float turn_deg) {
    return where([=](const Chart& at) { return (at.turn_deg - turn_deg) / face_turn_deg; });
}

Region inside(float across) {
    return where([=](const Chart& at) { return (across - std::abs(at.across)) / face_across; });
}

Region outside(float across) {
    return where([=](const Chart& at) { return (std::abs(at.across) - across) / face_across; });
}

Region wedge(Station lower, float lower_across, Station upper, float upper_across) {
    if (std::abs(upper.level - lower.level) < 0.01F)
        throw Unmakeable("the two places of a wedge are at one station.\nMove them apart, or use inside.");
    const float slope = (upper_across - lower_across) / (upper.level - lower.level);
    return where([=](const Chart& at) {
        return (lower_across + slope * (at.level - lower.level) - std::abs(at.across)) / face_across;
    });
}

float ramp(float value, float from, float to) {
    return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

}  // namespace fitgate::gen
