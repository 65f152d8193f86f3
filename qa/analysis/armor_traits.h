#pragma once

#include "qa/model/character.h"

namespace fitgate {

/// The trait that makes a part a piece of armour, and names its slot.
inline constexpr const char* armor_slot_trait = "armor_slot";
/// Globs, with commas between, for the clips in which a piece's faults never fail.
inline constexpr const char* advisory_trait = "advisory";
inline constexpr const char* default_advisory_clips = "*death*";

inline bool is_armor(const Part& part) {
    return part.declared.traits.contains(armor_slot_trait);
}

/// Whether the part is a piece of armour on a left limb and the bone is a right one, or the other way round. A solid
/// on one knee lies along the normals of the other, which it is not meant to cover.
bool is_armor_of_other_side(const Skeleton& skeleton, const Part& part, BoneIndex bone);

}  // namespace fitgate
