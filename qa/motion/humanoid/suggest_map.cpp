#include "qa/motion/humanoid/suggest_map.h"

#include <algorithm>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/rig_survey.h"

namespace fitgate {
namespace {

enum class LimbKind { arm, leg };

/// The upper bone, the lower bone, and the hand or foot.
using LimbJoints = std::array<BoneIndex, 3>;

/// How well three joints in a chain would do as a limb on one side of X; 0 if not at all. Without names, a limb is
/// the two longest bones in a row.
float limb_score(const RigSurvey& rig, const LimbJoints& joints, LimbKind kind, float side) {
    const auto [upper, lower, end] = joints;
    for (const BoneIndex joint : joints) {
        if (!rig.is_body[joint] || side * rig.points[joint].x() < 0.005F) return 0;
    }
    const bool reaches_floor = rig.points[end].y() < 0.2F && rig.points[end].y() < rig.points[lower].y() &&
                               rig.points[lower].y() < rig.points[upper].y();
    if (kind == LimbKind::leg ? !reaches_floor : reaches_floor || rig.points[upper].y() < 0.55F) return 0;
    const float directness =
        (rig.skeleton[end].parent == lower ? 1 : 0.1F) * (rig.skeleton[lower].parent == upper ? 1 : 0.1F);
    const float shorter = std::min(rig.distance(upper, lower), rig.distance(lower, end));
    if (shorter < 0.04F) return 0;
    const auto named = [&](BoneIndex bone, std::initializer_list<std::string_view> names) {
        // Rigify splits a limb into bones of one name; the first is the joint.
        const BoneIndex parent = rig.skeleton[bone].parent;
        const bool repeats = parent != no_bone && rig.names[parent].words == rig.names[bone].words;
        return rig.names[bone].is(names) && !repeats ? 1.0F : 0.0F;
    };
    const float by_name = kind == LimbKind::arm
                              ? named(upper, {"upperarm", "arm", "uparm", "shldr", "humerus"}) +
                                    named(lower, {"lowerarm", "forearm", "elbow", "loarm"}) +
                                    named(end, {"hand", "lhand", "rhand"}) + named(end, {"wrist", "palm"}) / 2
                              : named(upper, {"thigh", "upperleg", "upleg", "femur"}) +
                                    named(lower, {"calf", "shin", "lowerleg", "leg", "knee", "tibia"}) +
                                    named(end, {"foot", "ankle"});
    return by_name + directness * shorter;
}

LimbJoints find_limb(const RigSurvey& rig, LimbKind kind, float side, const std::string& rig_name,
                     std::span<const LimbJoints> legs = {}) {
    constexpr int most_bones_per_segment = 4;
    const auto above = [&](BoneIndex bone) {
        std::vector<BoneIndex> bones;
        while (bones.size() < most_bones_per_segment && (bone = rig.skeleton[bone].parent) != no_bone) {
            bones.push_back(bone);
        }
        return bones;
    };
    LimbJoints best{};
    float best_score = 0;
    for (BoneIndex end = 0; end < rig.skeleton.size(); ++end) {
        if (std::ranges::any_of(legs, [&](const LimbJoints& leg) { return descends_from(rig.skeleton, end, leg[0]); }))
            continue;
        for (const BoneIndex lower : above(end)) {
            for (const BoneIndex upper : above(lower)) {
                const float score = limb_score(rig, {upper, lower, end}, kind, side);
                if (score > best_score) std::tie(best_score, best) = std::pair(score, LimbJoints{upper, lower, end});
            }
        }
    }
    if (best_score > 0) return best;
    throw InputError(
        fmt::format("{}: found no pair of {} in its rig.\nTakes must be of a standing, two-legged figure; "
                    "if this is one, write its map by hand.",
                    rig_name, kind == LimbKind::arm ? "arms" : "legs"));
}

/// An IK rig may hang the foot from its root, and leave only a marker at the end of the shin.
BoneIndex real_foot(const RigSurvey& rig, BoneIndex shin_end) {
    if (!rig.children[shin_end].empty() || rig.names[shin_end].is({"foot"})) return shin_end;
    for (BoneIndex bone = 0; bone < rig.skeleton.size(); ++bone) {
        if (rig.is_body[bone] && rig.names[bone].is({"foot"}) && rig.distance(bone, shin_end) < 0.05F) return bone;
    }
    return shin_end;
}

BoneIndex farthest_child(const RigSurvey& rig, BoneIndex bone) {
    if (bone == no_bone || rig.children[bone].empty()) return no_bone;
    return *std::max_element(rig.children[bone].begin(), rig.children[bone].end(),
                             [&](BoneIndex a, BoneIndex b) { return rig.distance(a, bone) < rig.distance(b, bone); });
}

/// The bones from above the chest to the head.
std::vector<BoneIndex> find_neck_and_head(const RigSurvey& rig, BoneIndex chest) {
    for (BoneIndex bone = chest + 1; bone < rig.skeleton.size(); ++bone) {
        if (rig.names[bone].is({"head"}) && descends_from(rig.skeleton, bone, chest)) return rig.path(chest, bone);
    }
    const std::vector<BoneIndex> tips = rig.tips_below(chest);
    const auto crown_score = [&](BoneIndex bone) { return rig.points[bone].y() - std::abs(rig.points[bone].x()); };
    const auto crown = std::max_element(tips.begin(), tips.end(),
                                        [&](BoneIndex a, BoneIndex b) { return crown_score(a) < crown_score(b); });
    if (crown == tips.end()) return {};
    std::vector<BoneIndex> chain = rig.path(chest, *crown);
    // The head is where eyes and jaw branch off; failing that, a long chain ends in a marker for the crown.
    const auto fork = std::find_if(chain.begin(), chain.end(), [&](BoneIndex b) { return rig.children[b].size() > 1; });
    if (fork != chain.end()) return {chain.begin(), fork + 1};
    if (chain.size() > 2) chain.pop_back();
    return chain;
}

/// Whether the limbs at +X are the left ones: by their names, or else by which way the toes point.
bool is_left_at_plus_x(const RigSurvey& rig, const LimbJoints& arm, const LimbJoints& leg) {
    const int named_side = rig.names[arm[0]].side + rig.names[leg[0]].side;
    if (named_side != 0) return named_side > 0;
    const BoneIndex toe = farthest_child(rig, leg[2]);
    return toe == no_bone || rig.points[toe].z() >= rig.points[leg[2]].z();
}

}  // namespace

RigFamily suggest_map(const Character& character, const std::string& family_name) {
    const RigSurvey rig = survey_rig(character);
    std::array legs{find_limb(rig, LimbKind::leg, 1, character.name),
                    find_limb(rig, LimbKind::leg, -1, character.name)};
    std::array arms{find_limb(rig, LimbKind::arm, 1, character.name, legs),
                    find_limb(rig, LimbKind::arm, -1, character.name, legs)};
    if (!is_left_at_plus_x(rig, arms[0], legs[0])) {
        std::swap(arms[0], arms[1]);
        std::swap(legs[0], legs[1]);
    }
    const BoneIndex chest = rig.common_ancestor(arms[0][0], arms[1][0]);
    const BoneIndex pelvis = rig.common_ancestor(rig.common_ancestor(legs[0][0], legs[1][0]), chest);
    const std::vector<BoneIndex> neck = pelvis == no_bone ? std::vector<BoneIndex>{} : find_neck_and_head(rig, chest);
    if (neck.empty()) {
        throw InputError(
            fmt::format("{}: no spine joins its legs, arms and head.\nWrite its map by hand.", character.name));
    }

    constexpr float most_stoop_deg = 50;
    if (angle_between_deg(rig.points[neck.back()] - rig.points[pelvis], Vec3::UnitY()) > most_stoop_deg)
        throw InputError(fmt::format(
            "{}: it does not stand upright on two legs.\nIf it is a humanoid, write its map by hand.", character.name));

    const auto name_of = [&](BoneIndex bone) { return std::string(bare_bone_name(rig.skeleton[bone].name)); };
    RigFamily family{.name = family_name, .char_frame = {name_of(pelvis), name_of(neck.back()), name_of(arms[0][0])}};
    std::vector<BoneIndex> mapped;
    const auto map = [&](BoneIndex bone, const std::string& target) {
        if (bone == no_bone || std::find(mapped.begin(), mapped.end(), bone) != mapped.end()) return;
        mapped.push_back(bone);
        family.bone_map.emplace_back(name_of(bone), target);
    };
    const BoneIndex root = rig.skeleton[pelvis].parent;
    if (root != no_bone && rig.names[root].is({"root", "boneroot"})) map(root, "root");
    map(pelvis, "pelvis");
    const std::vector<BoneIndex> spine = rig.path(pelvis, chest);
    if (spine.size() > 1) map(spine[(spine.size() - 1) / 4], "spine_01");
    if (spine.size() > 2) map(spine[spine.size() / 2], "spine_02");
    map(chest, "spine_03");
    const auto neck_base =
        std::find_if(neck.begin(), neck.end() - 1, [&](BoneIndex bone) { return rig.distance(bone, chest) > 0.01F; });
    if (neck_base != neck.end() - 1) map(*neck_base, "neck_01");
    map(neck.back(), "Head");
    for (const BoneIndex bone : mapped) family.probe_bones.push_back(name_of(bone));
    for (const BoneIndex bone : {arms[0][0], arms[0][2], legs[0][0]}) family.probe_bones.push_back(name_of(bone));

    for (std::size_t side = 0; side < side_suffixes.size(); ++side) {
        const std::string suffix = side_suffixes[side];
        map(rig.skeleton[arms[side][0]].parent, "clavicle" + suffix);
        map(arms[side][0], "upperarm" + suffix);
        map(arms[side][1], "lowerarm" + suffix);
        map(arms[side][2], "hand" + suffix);
        const auto fingers = find_fingers(rig, arms[side][2]);
        for (std::size_t finger = 0; finger < fingers.size(); ++finger) {
            for (std::size_t joint = 0; joint < fingers[finger].size(); ++joint) {
                map(fingers[finger][joint],
                    fmt::format("{}_0{}{}{}", finger_names[finger], joint + 1, joint == 3 ? "_leaf" : "", suffix));
            }
        }
        const BoneIndex foot = real_foot(rig, legs[side][2]);
        const BoneIndex ball = farthest_child(rig, foot);
        map(legs[side][0], "thigh" + suffix);
        map(legs[side][1], "calf" + suffix);
        map(foot, "foot" + suffix);
        map(ball, "ball" + suffix);
        if (ball != no_bone && rig.children[ball].size() == 1) map(rig.children[ball][0], "ball_leaf" + suffix);
    }
    const std::vector<std::string> unmapped = unmapped_joints(rig.skeleton, mapped);
    family.notes = "Drafted by fitgate suggest-map; check it against a take's film strip.";
    if (!unmapped.empty()) family.notes += " Left unmapped: " + join(unmapped) + ".";
    return family;
}

}  // namespace fitgate
