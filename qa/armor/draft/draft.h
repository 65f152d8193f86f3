#pragma once

#include "qa/armor/draft/knobs.h"
#include "qa/armor/draft/measure.h"
#include "qa/armor/draft/piece.h"

namespace fitgate::armor {

/// The least gap between a vertex and the skin, in slot units: the body is 1 across. A face keeps half of it.
inline constexpr float air_gap = 0.06F;

/// A piece and the slot that it goes in.
struct Placement {
    const Piece* piece = nullptr;
    SlotId slot;
};

const Slot& find_slot(std::span<const Slot> slots, SlotId id);

/// One rigid part for each placement, named `armor.SLOT`, sized to the wearer's slot and bound to its bone.
/// Each of those slots must have a size.
std::vector<Part> draft_armor(const Skeleton& skeleton, std::span<const Slot> slots,
                              std::span<const Placement> placements, const Knobs& knobs);

}  // namespace fitgate::armor
