#pragma once

#include <array>

#include "qa/armor/draft/slots.h"

namespace fitgate::armor {

inline constexpr int station_count = 9;
inline constexpr int direction_count = 16;

/// Convex cross-sections at even stations from a slot's start to its end. Each says how far the skin within half a
/// station of it reaches, in even directions from +Z towards +X. The sides of the slot's box are at 1.
using Sections = std::array<std::array<float, direction_count>, station_count>;

/// A socket on one wearer. Y runs along it from 0 to its length, and X and Z are centred on it.
struct Slot {
    SlotId id;
    BoneIndex bone = no_bone;
    Affine frame = Affine::Identity();  ///< To the world at rest. It only turns and moves.
    Vec3 size_m = Vec3::Zero();
    Sections outline{};  ///< At rest.
    Sections room{};     ///< All that the skin sweeps in a stride, as seen from the bone.
};

/// The slots in the order of `all_slots`, measured over the skin and whatever cloth it wears. A slot with no skin
/// has no size. Throws `InputError` for a body that is not a skinned, two-legged figure.
std::vector<Slot> measure_slots(const Character& body);

/// From the axis to the edge of a section; 1 is the ellipse in the slot's box.
/// `along` is 0 at the slot's start and 1 at its end; past either, the last section holds.
float radius_at(const Sections& sections, float along, float angle_rad);

}  // namespace fitgate::armor
