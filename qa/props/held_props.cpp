#include "qa/props/held_props.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/motion/humanoid/baked_clip.h"

namespace fitgate {
namespace {

/// Less than half counts, since the heel of a hand belongs partly to the forearm.
std::vector<bool> triangles_of_hands(const Fitting& fitting, PartIndex part, std::span<const BoneIndex> hands) {
    constexpr float least_share = 0.3F;
    const Mesh& mesh = fitting.part(part).mesh;
    const Surface& surface = fitting.surfaces[part];
    std::vector<bool> is_in_hand;
    for (const Joint& joint : mesh.joints) {
        is_in_hand.push_back(std::ranges::any_of(
            hands, [&](BoneIndex hand) { return descends_from(fitting.character.skeleton, joint.bone, hand); }));
    }
    std::vector<bool> is_of_hand;
    for (const Triangle& triangle : surface.wall()) {
        float share = 0;
        for (const std::uint32_t point : triangle) {
            for (const Influence& influence : mesh.influences_of(surface.vertices[point]))
                share += is_in_hand[influence.joint] ? influence.weight / 3 : 0;
        }
        is_of_hand.push_back(share >= least_share);
    }
    return is_of_hand;
}

void place_traits(const Fitting& fitting, const std::array<std::optional<Hand>, 2>& hands, HeldProp& prop) {
    const Skeleton& skeleton = fitting.character.skeleton;
    const Part& part = fitting.part(prop.part);
    const Joint& joint = part.mesh.joints[0];
    const Affine to_rest = rest_world_transforms(skeleton)[joint.bone] * joint.inverse_bind;
    const PropTraits traits = read_prop_traits(part);
    if (traits.axis) prop.axis = to_rest.linear() * *traits.axis;
    prop.upright = traits.upright;
    for (const Grip& grip : traits.grips) {
        const std::optional<Hand>& hand = hands[static_cast<std::size_t>(grip.hand)];
        if (!hand) {
            throw InputError(
                fmt::format("{}: \"{}\" has a grip for the {} hand, and no bone is called that.\nName it like hand_{}, "
                            "or drop the grip.",
                            part.file, part.name, to_string(grip.hand), to_string(grip.hand)[0]));
        }
        PlacedGrip& placed = prop.grips.emplace_back(
            PlacedGrip{{grip.name, grip.hand, to_rest * grip.at, (to_rest.linear() * grip.along).normalized()}, *hand});
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            if (skeleton[bone].parent == joint.bone && skeleton[bone].name.ends_with(hold_bone_suffix(grip)))
                placed.hold_bone = bone;
        }
    }
    if (prop.axis && prop.upright == Upright::thumb && !prop.carrier && prop.grips.empty()) {
        throw InputError(
            fmt::format("{}: the axis of \"{}\" should follow a thumb, but no hand holds it.\nGive it a grip, or make "
                        "the axis \"up\".",
                        part.file, part.name));
    }
}

}  // namespace

bool PlacedGrip::is_held(const Frame& frame) const {
    if (hold_bone == no_bone) return true;
    const Bone& bone = frame.fitting().character.skeleton[hold_bone];
    if (frame.is_at_rest()) return bone.rest.scale.x() > 0.5F;
    return mean_scale(frame.posture().world[hold_bone]) > 0.5F * mean_scale(frame.posture().world[bone.parent]);
}

std::vector<HeldProp> find_held_props(const Fitting& fitting) {
    const Skeleton& skeleton = fitting.character.skeleton;
    std::vector<HeldProp> props;
    std::array<std::optional<Hand>, 2> hands;
    for (PartIndex index = 0; index < fitting.part_count(); ++index) {
        const Part& part = fitting.part(index);
        const bool is_declared = read_traits(part).is_placed;
        if (!is_declared && (part.role != Role::rigid || fitting.is_worn(index) || declares_fit(part) ||
                             fitting.policies[index].is_plate))
            continue;
        if (!hands[0] && !hands[1]) hands = {find_hand(skeleton, HandSide::left), find_hand(skeleton, HandSide::right)};
        std::optional<Hand> carrier;
        for (const std::optional<Hand>& hand : hands) {
            if (hand && descends_from(skeleton, part.mesh.joints[0].bone, hand->arm.end)) carrier = hand;
        }
        if (!is_declared && !carrier) continue;
        if (std::ranges::any_of(part.mesh.influences,
                                [](const Influence& influence) { return influence.joint != 0; })) {
            throw InputError(fmt::format(
                "{}: the prop \"{}\" is not rigid.\nHang it on one bone, without skin weights.", part.file, part.name));
        }

        HeldProp& prop = props.emplace_back(
            HeldProp{.part = index, .is_declared = is_declared, .probe = {fitting, index}, .carrier = carrier});
        place_traits(fitting, hands, prop);
        std::vector<BoneIndex> handling;
        // What says nothing of itself may be a shield, which is strapped to the forearm.
        if (carrier) handling.push_back(is_declared ? carrier->arm.end : carrier->arm.lower);
        for (const PlacedGrip& placed : prop.grips) handling.push_back(placed.hand.arm.end);
        for (PartIndex other = 0; other < fitting.part_count(); ++other)
            prop.is_of_hand.push_back(triangles_of_hands(fitting, other, handling));
    }
    return props;
}

}  // namespace fitgate
