#include <algorithm>

#include <fmt/format.h>

#include "qa/generate/generator.h"
#include "qa/generate/palette.h"
#include "qa/generate/wardrobe/wardrobe.h"
#include "qa/model/error.h"
#include "qa/model/names.h"

namespace fitgate {
namespace {

void require_within(double value, double lowest, double highest, std::string_view place) {
    if (value >= lowest && value <= highest) return;
    throw InputError(fmt::format("{}: {} is out of range (nearest: {}).\nGive a number from {} to {}.", place, value,
                                 value > highest ? highest : lowest, lowest, highest));
}

void validate_knob(const gen::Knob& knob, const KnobValue& value, std::string_view place) {
    if (value.index() != knob.fallback.index()) {
        const std::array<std::string, 3> wanted{"true or false",
                                                fmt::format("a number from {} to {}", knob.lowest, knob.highest),
                                                "one of: " + join(knob.choices)};
        throw InputError(
            fmt::format("{}: the value is of the wrong type.\nGive {}.", place, wanted[knob.fallback.index()]));
    }
    if (const auto* number = std::get_if<double>(&value)) require_within(*number, knob.lowest, knob.highest, place);
    if (const auto* word = std::get_if<std::string>(&value)) require_one_of(*word, knob.choices, "value", place);
}

void refuse_unknown_garment(const gen::Wardrobe& wardrobe, const std::string& slot, const std::string& name,
                            std::string_view place) {
    std::vector<std::string> names = gen::garment_names(wardrobe);
    std::erase_if(names, [&](const std::string& other) {
        try {
            return gen::find_garment(wardrobe, other)->slot != slot;
        } catch (const InputError&) {
            return false;  // A broken script may be the one that is meant.
        }
    });
    require_one_of(name, names, "garment", place);
}

void validate_worn(const gen::Wardrobe& wardrobe, const std::string& slot, const Worn& worn, std::string_view place) {
    const gen::Garment* garment = gen::find_garment(wardrobe, worn.name);
    if (garment == nullptr) return refuse_unknown_garment(wardrobe, slot, worn.name, place);
    if (garment->slot != slot) {
        throw InputError(
            fmt::format("{}: \"{}\" is not worn in this slot.\nMove it to \"{}\".", place, worn.name, garment->slot));
    }
    for (const auto& [name, value] : worn.knobs) {
        const auto knob = std::ranges::find(garment->knobs, name, &gen::Knob::name);
        if (knob != garment->knobs.end()) {
            validate_knob(*knob, value, fmt::format("{}.{}", place, name));
            continue;
        }
        std::vector<std::string> names{"name"};
        for (const gen::Knob& other : garment->knobs) names.push_back(other.name);
        require_one_of(name, names, "key", place);
    }
}

}  // namespace

void validate(const Config& config, std::string_view place) {
    require_within(config.build, sweep_builds.front(), sweep_builds.back(), fmt::format("{}: build", place));
    const std::string palette_place = fmt::format("{}: palette", place);
    for (const auto& [zone, colour] : config.palette) require_one_of(zone, gen::zone_names(), "zone", palette_place);
    const std::string wear_place = fmt::format("{}: wear", place);
    for (const auto& [slot, worn] : config.wear) {
        require_one_of(slot, gen::slot_names(), "slot", wear_place);
        validate_worn(config.wardrobe, slot, worn, fmt::format("{}.{}", wear_place, slot));
    }
}

}  // namespace fitgate
