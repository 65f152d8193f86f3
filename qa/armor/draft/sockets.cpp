#include "qa/armor/draft/sockets.h"

namespace fitgate::armor {
namespace {

Limbs trunk_limbs() {
    return limbs_of({Limb::pelvis, Limb::belly, Limb::ribs, Limb::clavicle});
}

Vec3 between_pair(const Anatomy& anatomy, Limb limb) {
    return (anatomy.joint_m(limb, Side::left) + anatomy.joint_m(limb, Side::right)) / 2;
}

/// Rigs put their spine joints anywhere, so heights are shares of the way from the hip joints to the shoulder joints.
Socket on_trunk(const Anatomy& anatomy, Limb carrier, float from, float to, Limbs skin) {
    const Vec3 hips_m = between_pair(anatomy, Limb::thigh);
    const float trunk_m = between_pair(anatomy, Limb::upperarm).y() - hips_m.y();
    return {anatomy.bone(carrier), skin, hips_m + from * trunk_m * Vec3::UnitY(), Vec3::UnitY(), anatomy.forward(),
            (to - from) * trunk_m};
}

Socket on_limb(const Anatomy& anatomy, Limb limb, Limb next, Side side) {
    const Vec3 span_m = anatomy.joint_m(next, side) - anatomy.joint_m(limb, side);
    return {anatomy.bone(limb, side), limbs_of({limb}, side), anatomy.joint_m(limb, side),
            span_m.normalized(),      anatomy.forward(),      span_m.norm()};
}

Socket on_arm(const Anatomy& anatomy, SlotId slot) {
    const bool is_upper = slot.type <= SlotType::upperarm;
    Socket socket = is_upper ? on_limb(anatomy, Limb::upperarm, Limb::forearm, slot.side)
                             : on_limb(anatomy, Limb::forearm, Limb::hand, slot.side);
    socket.front = slot.type == SlotType::forearm ? -anatomy.forward() : anatomy.over_arm(socket.along, slot.side);
    if (slot.type == SlotType::shoulder) {
        socket.bone = anatomy.bone(Limb::clavicle, slot.side);
        socket.skin |= trunk_limbs();
        socket.length_m *= 0.7F;
        socket.start_m -= 0.4F * socket.length_m * socket.along;
        socket.is_arch = true;
    } else if (slot.type == SlotType::hand) {
        socket.bone = anatomy.bone(Limb::hand, slot.side);
        socket.skin = limbs_of({Limb::hand}, slot.side);
        socket.start_m = anatomy.joint_m(Limb::hand, slot.side);
        socket.length_m = 0;
    }
    return socket;
}

/// A collar rests on the shoulders, and the neck moves inside it.
Socket on_neck(const Anatomy& anatomy) {
    return on_trunk(anatomy, Limb::ribs, 1.05F, 1.29F, trunk_limbs() | limbs_of({Limb::neck}));
}

Socket on_foot(const Anatomy& anatomy, Side side) {
    Socket socket{anatomy.bone(Limb::foot, side), limbs_of({Limb::foot, Limb::toes}, side),
                  anatomy.joint_m(Limb::foot, side), anatomy.forward(), Vec3::UnitY()};
    socket.is_arch = true;
    if (anatomy.bone(Limb::toes, side) == no_bone) return socket;
    Vec3 ahead_m = anatomy.joint_m(Limb::toes, side) - socket.start_m;
    ahead_m.y() = 0;
    if (ahead_m.dot(anatomy.forward()) > ahead_m.norm() / 2) socket.along = ahead_m.normalized();
    return socket;
}

}  // namespace

Socket place_socket(const Anatomy& anatomy, SlotId slot) {
    const Limbs trunk_and_thighs = trunk_limbs() | limbs_of({Limb::thigh});
    switch (slot.type) {
        case SlotType::head:
            return on_trunk(anatomy, Limb::head, 1, 1, limbs_of({Limb::head}));
        case SlotType::neck:
            return on_neck(anatomy);
        case SlotType::chest:
        case SlotType::back:
            return on_trunk(anatomy, Limb::ribs, 0.56F, 1.1F, trunk_limbs());
        case SlotType::waist:
            return on_trunk(anatomy, Limb::belly, 0.28F, 0.56F, trunk_limbs());
        case SlotType::belt:
            return on_trunk(anatomy, Limb::pelvis, 0.17F, 0.28F, trunk_and_thighs);
        case SlotType::hips:
            return on_trunk(anatomy, Limb::pelvis, -0.25F, 0.17F, trunk_and_thighs);
        case SlotType::thigh:
            return on_limb(anatomy, Limb::thigh, Limb::shin, slot.side);
        case SlotType::shin:
            return on_limb(anatomy, Limb::shin, Limb::foot, slot.side);
        case SlotType::foot:
            return on_foot(anatomy, slot.side);
        default:
            return on_arm(anatomy, slot);
    }
}

}  // namespace fitgate::armor
