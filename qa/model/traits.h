#pragma once

#include "qa/model/character.h"

namespace fitgate {

// `Declaration::traits` is the text that files hold. These are its keys.

/// Makes a part a plate, and names its slot.
inline constexpr const char* slot_trait = "armor_slot";
/// Makes a part one that is held or carried.
inline constexpr const char* placed_trait = "prop";
/// Globs, with commas between, for the clips in which a plate's faults never fail.
inline constexpr const char* advisory_trait = "advisory";
inline constexpr const char* default_advisory_clips = "*death*";
/// How a part got its weights: "authored", "heat" or "nearest".
inline constexpr const char* weighting_trait = "weights";

/// What a part's traits say of how it is to be judged.
struct Traits {
    std::optional<std::string> plate_slot;  ///< Set for a rigid piece that is fixed in a slot.
    bool is_placed = false;
    std::vector<std::string> advisory_clips;  ///< Globs, in small letters.
    bool has_automatic_weights = false;
};

Traits read_traits(const Part& part);

}  // namespace fitgate
