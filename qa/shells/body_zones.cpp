#include "qa/shells/body_zones.h"

#include <algorithm>

#include "qa/motion/humanoid/bone_words.h"

namespace fitgate::segments {
namespace {

constexpr std::size_t zone_count = static_cast<std::size_t>(Zone::foot) + 1;

Zone zone_before(Zone zone) {
    if (zone == Zone::arm_upper) return Zone::chest;
    if (zone == Zone::hips || zone == Zone::leg_lower) return Zone::hips;
    return static_cast<Zone>(static_cast<int>(zone) - 1);
}

int steps_from_hips(Zone zone) {
    int steps = 0;
    for (; zone != Zone::hips; zone = zone_before(zone)) ++steps;
    return steps;
}

bool names_a_thigh(const BoneWords& name) {
    return name.side != 0 && name.is({"thigh", "upleg", "upperleg", "legupper", "thighbend"});
}

bool carries_a_thigh(const Skeleton& skeleton, BoneIndex bone) {
    return std::ranges::any_of(skeleton.bones, [&](const Bone& child) {
        return child.parent == bone && names_a_thigh(read_bone_name(child.name));
    });
}

Place place_of_bone(const Skeleton& skeleton, BoneIndex bone, Place parent) {
    const BoneWords name = read_bone_name(skeleton[bone].name);
    if (names_a_thigh(name)) return {Zone::hips, name.side};
    if (name.side != 0) {
        if (name.is({"calf", "shin", "leg", "lowerleg", "leglower"})) return {Zone::leg_lower, name.side};
        if (name.is({"foot", "ankle"})) return {Zone::foot, name.side};
        if (name.is({"upperarm", "arm", "armupper", "shldr", "shldrbend"})) return {Zone::arm_upper, name.side};
        if (name.is({"lowerarm", "forearm", "armlower", "forearmbend"})) return {Zone::arm_lower, name.side};
        if (name.is({"hand", "wrist"})) return {Zone::hand, name.side};
        return parent;
    }
    if (name.is({"head"})) return {Zone::head};
    if (name.has({"neck", "necktwist"})) return {Zone::neck};
    // Rigify calls its pelvis "spine".
    if (parent.zone > Zone::belly || !name.has({"spine", "waist", "abdomen", "chest"}) ||
        carries_a_thigh(skeleton, bone))
        return parent;
    return {parent.zone == Zone::hips ? Zone::belly : Zone::chest};
}

}  // namespace

std::vector<Place> places_of_bones(const Skeleton& skeleton) {
    std::vector<Place> places;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Place parent = skeleton[bone].parent == no_bone ? Place{} : places[skeleton[bone].parent];
        places.push_back(skeleton[bone].is_joint ? place_of_bone(skeleton, bone, parent) : parent);
    }
    return places;
}

Place place_of_vertex(const Mesh& mesh, std::uint32_t vertex, std::span<const Place> bone_places) {
    std::array<float, zone_count> weights{};
    std::array<float, zone_count> leftness{};
    for (const Influence& influence : mesh.influences_of(vertex)) {
        const Place place = bone_places[mesh.joints[influence.joint].bone];
        weights[static_cast<std::size_t>(place.zone)] += influence.weight;
        leftness[static_cast<std::size_t>(place.zone)] += influence.weight * place.side;
    }
    constexpr float clear_lead = 0.01F;
    // The torso stands against its neighbours as one.
    float& belly = weights[static_cast<std::size_t>(Zone::belly)];
    float& chest = weights[static_cast<std::size_t>(Zone::chest)];
    (chest > belly + clear_lead ? chest : belly) = belly + chest;
    std::size_t heaviest = 0;
    for (std::size_t zone = 1; zone < zone_count; ++zone) {
        if (weights[zone] > weights[heaviest] + clear_lead) heaviest = zone;
    }
    return {static_cast<Zone>(heaviest), leftness[heaviest] < 0 ? -1 : 1};
}

Place place_of_face(const std::array<Place, 3>& corners) {
    const auto steps = [](const Place& place) { return steps_from_hips(place.zone); };
    Place place = std::ranges::max(corners, {}, steps);
    // A coarse neck has no vertex of its own.
    while (steps(place) > steps(std::ranges::min(corners, {}, steps)) + 1) place.zone = zone_before(place.zone);
    return place;
}

}  // namespace fitgate::segments
