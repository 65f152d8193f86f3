#pragma once

#include <functional>
#include <span>
#include <vector>

#include "qa/generate/config.h"

namespace fitgate::gen {

class Fitter;

/// One parameter of a garment. Its default gives its type: a flag, a number within a range, or one of some words.
struct Knob {
    std::string name;
    KnobValue fallback;
    std::vector<std::string> choices;
    double lowest = 0;
    double highest = 0;
};

inline Knob flag_knob(std::string name, bool fallback) {
    return {std::move(name), fallback};
}
inline Knob number_knob(std::string name, double fallback, double lowest, double highest) {
    return {std::move(name), fallback, {}, lowest, highest};
}
/// The first choice is the default.
inline Knob choice_knob(std::string name, std::vector<std::string> choices) {
    return {std::move(name), choices.front(), choices};
}

/// The order of dressing. No two slots share a layer.
enum class Layer : std::uint8_t {
    gloves = 1,
    trousers,
    footwear,
    skirt,
    top,
    dungarees,
    vest,
    coat,
    gauntlets,
    belt,
    shoulders,
    back,
    neck,
    eyes,
    beard,
    hair,
    hat,
};

/// What a hat does to the hair, from least to most.
enum class OnHair : std::uint8_t { nothing, presses, encloses, replaces };

struct Garment {
    std::string name;
    std::string slot;
    Layer layer;
    std::function<void(Fitter& fit)> make;
    std::vector<Knob> knobs;
    OnHair on_hair = OnHair::nothing;
    std::string key = {};  ///< Of its script's text.
};

/// A place for one garment. The first of its layers is the usual one.
struct Slot {
    std::string name;
    std::vector<std::string> layer_names;
    std::vector<Layer> layers;
};

std::span<const Slot> slots();
std::span<const std::string> slot_names();

}  // namespace fitgate::gen
