#include "qa/generate/script/detail/script.h"

namespace fitgate::gen {
namespace {

template <class Bound, Region (*Make)(Bound)>
int bound_by_station(const Call& call) {
    return call.script.give(Make(call[1].as<Bound>()));
}

template <Region (*Make)(float)>
int bound_by_turn(const Call& call) {
    return call.script.give(Make(call[1].is_given() ? call[1].number(0, 180) : 90));
}

template <Region (*Make)(float)>
int bound_across(const Call& call) {
    return call.script.give(Make(call[1].number()));
}

int region_between(const Call& call) {
    const Station lower = call[1].as<Station>();
    const Station upper = call[2].as<Station>();
    if (lower.level > upper.level) call[2].refuse("the lower station first");
    return call.script.give(between(lower, upper));
}

int region_of_wedge(const Call& call) {
    const Station lower = call[1].as<Station>();
    const auto lower_across = static_cast<float>(call[2].number());
    const Station upper = call[3].as<Station>();
    return call.script.give(wedge(lower, lower_across, upper, call[4].number()));
}

int region_where(const Call& call) {
    return call.script.give(where([&script = call.script, function = call[1].kept_function()](const Chart& at) {
        return script.evaluate(function, at);
    }));
}

int region_of_vee(const Call& call) {
    const Station point = call[1].as<Station>();
    const auto extra_across = static_cast<float>(call[2].number_or(0));
    return call.script.give(in_front() & wedge(point, extra_across, neck_base, 0.33F + extra_across));
}

int region_of_straps(const Call& call) {
    return call.script.give(above(call[1].as<Station>()) & outside(0.46) & inside(0.7));
}

int usual_hem(const Call& call) {
    static const std::vector<std::string> names{"hip", "thigh", "knee", "calf", "ankle"};
    constexpr std::array hems{seat, thigh - 0.5F, knee + 0.5F, calf, shin - 0.4F};
    return call.script.give(hems.at(call[1].choice(names, "length")));
}

int usual_cuff(const Call& call) {
    static const std::vector<std::string> names{"cap", "short", "rolled", "long"};
    constexpr std::array cuffs{deltoid + 0.3F, biceps + 0.2F, forearm + 0.2F, wrist};
    return call.script.give(cuffs.at(call[1].choice(names, "sleeve")));
}

int ramp_between(const Call& call) {
    const auto value = static_cast<float>(call[1].level());
    const auto from = static_cast<float>(call[2].level());
    const auto to = static_cast<float>(call[3].level());
    if (from == to) call[3].refuse("an end that is not the start");
    lua_pushnumber(call.script.lua(), ramp(value, from, to));
    return 1;
}

}  // namespace

std::span<const Word> region_words() {
    static constexpr std::array<Word, 16> words{{
        {"above", 1, bound_by_station<Station, above>},
        {"below", 1, bound_by_station<Station, below>},
        {"between", 2, region_between},
        {"within", 1, bound_by_station<ArmStation, within>},
        {"beyond", 1, bound_by_station<ArmStation, beyond>},
        {"in_front", 1, bound_by_turn<in_front>},
        {"behind", 1, bound_by_turn<behind>},
        {"inside", 1, bound_across<inside>},
        {"outside", 1, bound_across<outside>},
        {"wedge", 4, region_of_wedge},
        {"where", 1, region_where},
        {"neck_vee", 2, region_of_vee},
        {"straps", 1, region_of_straps},
        {"hem_at", 1, usual_hem},
        {"cuff_at", 1, usual_cuff},
        {"ramp", 3, ramp_between},
    }};
    return words;
}

}  // namespace fitgate::gen
