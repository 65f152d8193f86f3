#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "qa/model/character.h"
#include "qa/model/traits.h"

namespace fitgate::armor {

enum class SlotType {
    head,
    neck,
    chest,
    back,
    waist,
    belt,
    hips,
    shoulder,
    upperarm,
    forearm,
    hand,
    thigh,
    shin,
    foot
};

/// What a player equips.
enum class Region { helmet, chest, legs, hands, feet };

/// Both are in the order of their enum.
const std::vector<std::string>& slot_type_names();
const std::vector<std::string>& region_names();

const std::string& to_string(SlotType type);
Region region_of(SlotType type);

/// The types that are long enough for `follow` to have a middle to pull on.
bool is_followed(SlotType type);

enum class Side { middle, left, right };

struct SlotId {
    SlotType type = SlotType::head;
    Side side = Side::middle;

    bool operator==(const SlotId&) const = default;
};

/// The 21 slots, from head to foot.
std::span<const SlotId> all_slots();

/// Such as `head` or `shin_l`.
std::string to_string(SlotId slot);

/// Whether pieces in the two slots meet at a joint, or lie one on the other.
bool are_hinged(SlotId a, SlotId b);

/// The slot that a part declares, if it does. Throws `InputError` for one that does not exist.
std::optional<SlotId> declared_slot(const Part& part);

inline bool is_armor(const Part& part) {
    return part.declared.traits.contains(slot_trait);
}

}  // namespace fitgate::armor
