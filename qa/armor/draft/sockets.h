#pragma once

#include "qa/armor/draft/anatomy.h"

namespace fitgate::armor {

/// Where a slot lies on a skeleton, before the skin is measured.
struct Socket {
    BoneIndex bone = no_bone;
    Limbs skin = 0;  ///< The limbs whose skin it goes round.
    Vec3 start_m;
    Vec3 along;  ///< The slot's Y.
    Vec3 front;  ///< Near the slot's Z.
    /// 0 if the slot runs the whole length of its skin.
    float length_m = 0;
    /// It arches over its axis, as over a foot on the floor, and is not centred on the skin in Z.
    bool is_arch = false;
};

Socket place_socket(const Anatomy& anatomy, SlotId slot);

}  // namespace fitgate::armor
