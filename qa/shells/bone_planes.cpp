#include "qa/shells/bone_planes.h"

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/shells/body_zones.h"

namespace fitgate::shell {
namespace {

using segments::Place;
using segments::Zone;

SegmentSet scope_of(const Place& place, const Pattern& pattern) {
    const auto named = [&](const std::string& glob) { return pattern.segments_matching(glob); };
    const std::string side = place.side < 0 ? "_r" : "_l";
    if (place.zone >= Zone::arm_upper && place.zone <= Zone::hand) return named("arm*" + side) | named("hand" + side);
    if (place.side != 0 && place.zone != Zone::chest) return named("leg*" + side) | named("foot" + side);
    return ~(named("arm*") | named("hand*"));
}

/// From the bone's head to that of the child that carries on its line: the next of the spine, or the middle finger.
Vec3 length_of(BoneIndex bone, const Skeleton& skeleton, std::span<const Affine> world, std::span<const Place> places) {
    Vec3 sum = Vec3::Zero();
    float count = 0;
    for (BoneIndex child = 0; child < skeleton.size(); ++child) {
        if (skeleton[child].parent != bone || !skeleton[child].is_joint) continue;
        Vec3 way = world[child].translation() - world[bone].translation();
        if (places[child].zone != places[bone].zone && places[child].side == places[bone].side) return way;
        sum += way;
        ++count;
    }
    if (count > 0 || skeleton[bone].parent == no_bone) return sum / std::max(count, 1.0F);
    return world[bone].translation() - world[skeleton[bone].parent].translation();
}

}  // namespace

std::vector<PlacedCut> place_cut(const BoneCut& cut, const Pattern& pattern, const Skeleton& skeleton,
                                 const std::string& file) {
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    const std::vector<Place> places = segments::places_of_bones(skeleton);
    std::vector<PlacedCut> placed;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton[bone].is_joint || !glob_matches(cut.bone, bare_bone_name(skeleton[bone].name))) continue;
        const Vec3 length_m = length_of(bone, skeleton, world, places);
        // A spine's bones lean this way and that, and a hem is level all the same.
        const bool is_trunk = places[bone].side == 0 && places[bone].zone <= Zone::head;
        const Vec3 along = is_trunk ? Vec3::UnitY() : length_m.normalized();
        const Vec3 forward = (Vec3::UnitZ() - along.z() * along).normalized();
        const Vec3 normal = std::cos(radians(cut.tilt_deg)) * along + std::sin(radians(cut.tilt_deg)) * forward;
        placed.push_back({{cut.keeps_after ? Vec3(-normal) : normal, world[bone].translation() + cut.at * length_m},
                          scope_of(places[bone], pattern)});
    }
    if (!placed.empty()) return placed;
    throw InputError(fmt::format("{}: the body has no bone \"{}\" (nearest: \"{}\").\nCorrect the cut's \"bone\".",
                                 file, cut.bone, nearest_name(cut.bone, joint_names(skeleton))));
}

}  // namespace fitgate::shell
