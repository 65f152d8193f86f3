#include "qa/exam/clip_fit.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/bone_match.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/sampling.h"
#include "qa/outfit/rebinding.h"

namespace fitgate {
namespace {

bool is_keyed_by(const Clip& bound, const MorphTarget& morph) {
    return std::ranges::any_of(bound.morph_tracks, [&](const MorphTrack& track) { return moves(track, morph); });
}

bool moves_a_morph(const Character& character, const Clip& bound) {
    return std::ranges::any_of(character.parts, [&](const Part& part) {
        return std::ranges::any_of(part.mesh.morphs,
                                   [&](const MorphTarget& morph) { return is_keyed_by(bound, morph); });
    });
}

bool leaves_zero(const MorphTrack& track) {
    return std::ranges::any_of(track.weight.values, [](float weight) { return weight != 0; });
}

void note_unplayed_morphs(const Character& character, const Clip& clip, const Clip& bound,
                          std::vector<std::string>& notes) {
    std::set<std::string> missing;
    for (const MorphTrack& track : clip.morph_tracks) {
        if (leaves_zero(track)) missing.insert(track.morph);
    }
    const std::set<std::string> keyed = missing;
    std::set<std::string> left_still;
    for (const Part& part : character.parts) {
        for (const MorphTarget& morph : part.mesh.morphs) {
            missing.erase(morph.name);
            if (keyed.contains(morph.name) && !is_keyed_by(bound, morph))
                left_still.insert(fmt::format("{} of {}", morph.name, part.name));
        }
    }
    for (const MorphTrack& track : clip.expression_tracks) {
        if (leaves_zero(track) && std::ranges::count(character.expressions, track.morph, &Expression::name) == 0)
            missing.insert(track.morph);
    }
    if (!missing.empty())
        note_once(fmt::format("Tracks for morphs that no part has were not played: {}.", fmt::join(missing, ", ")),
                  notes);
    if (!left_still.empty())
        note_once(fmt::format("A clip moves only the meshes that it keys, so these stayed at rest: {}.",
                              fmt::join(left_still, ", ")),
                  notes);
}

bool carries_a_part(const Character& character, BoneIndex node) {
    const auto is_below = [&](const Joint& joint) { return descends_from(character.skeleton, joint.bone, node); };
    return std::ranges::any_of(character.parts,
                               [&](const Part& part) { return std::ranges::any_of(part.mesh.joints, is_below); });
}

BoneIndex topmost_joint(const Skeleton& skeleton, BoneIndex bone) {
    BoneIndex top = no_bone;
    for (; bone != no_bone; bone = skeleton[bone].parent) top = skeleton[bone].is_joint ? bone : top;
    return top;
}

/// An exporter keeps a copy of the armature that came in with a garment, and the clip knows only the first.
void require_one_moving_armature(const Character& character, const Asset& source, const Clip& bound) {
    constexpr float same_place_m = 0.001F;
    const Skeleton& skeleton = character.skeleton;
    std::set<BoneIndex> moving;
    for (const Track& track : bound.tracks) moving.insert(topmost_joint(skeleton, track.bone));
    for (const Constraint& constraint : skeleton.constraints) moving.insert(topmost_joint(skeleton, constraint.bone));
    moving.erase(no_bone);
    const std::vector<Affine> world = rest_world_transforms(skeleton);
    const auto has_moving_twin = [&](BoneIndex bone, bool may_differ_in_name) {
        for (BoneIndex other = 0; other < skeleton.size(); ++other) {
            const bool is_twin =
                bare_bone_name(skeleton[other].name) == bare_bone_name(skeleton[bone].name) ||
                (may_differ_in_name && (world[other].translation() - world[bone].translation()).norm() < same_place_m);
            if (is_twin && moving.contains(topmost_joint(skeleton, other))) return true;
        }
        return false;
    };
    const auto is_moved = [&](BoneIndex bone) { return moving.contains(topmost_joint(skeleton, bone)); };
    for (const Part& part : character.parts) {
        // The usual case, which needs no look at the weights.
        const auto joint_is_moved = [&](const Joint& joint) { return is_moved(joint.bone); };
        if (part.mesh.joints.size() < 2 || std::ranges::all_of(part.mesh.joints, joint_is_moved)) continue;
        std::set<BoneIndex> carriers;
        for (const Influence& influence : part.mesh.influences) carriers.insert(part.mesh.joints[influence.joint].bone);
        const auto is_copy = [&](BoneIndex bone) { return has_moving_twin(bone, carriers.size() > 1); };
        if (std::ranges::any_of(carriers, is_moved) ||
            2 * std::ranges::count_if(carriers, is_copy) <= std::ssize(carriers))
            continue;
        throw InputError(
            fmt::format("{}: \"{}\" is skinned to a second armature, which clip \"{}\" of {} leaves still, so an "
                        "engine would leave it behind.\n"
                        "Skin it to the armature that moves, or leave it out with --exclude.",
                        part.file, part.name, bound.name, source.file));
    }
}

}  // namespace

void note_once(std::string note, std::vector<std::string>& notes) {
    if (!note.empty() && std::ranges::find(notes, note) == notes.end()) notes.push_back(std::move(note));
}

void require_garments_to_follow(const Character& character) {
    // A garment that stands still while the body walks out of it would fail for the wrong reason.
    if (joint_names(character.skeleton).empty()) return;
    for (const Part& part : character.parts) {
        if (part.file == character.parts[0].file || follows_a_joint(character.skeleton, part)) continue;
        throw InputError(
            fmt::format("{}: \"{}\" has no skin weights and hangs on no bone, so it cannot follow a clip.\nExport it "
                        "with its armature, or check it without --clips.",
                        part.file, part.name));
    }
}

void require_clip_to_fit(const Character& character, const Asset& source, const Clip& clip,
                         const TransferredClip& transferred, std::vector<std::string>& notes) {
    const Clip& bound = transferred.clip;
    for (const std::string& note : clip.notes) note_once(fmt::format("Clip \"{}\": {}.", clip.name, note), notes);
    note_unplayed_morphs(character, clip, bound, notes);
    if (transferred.is_retargeted) return;
    const Skeleton& own = source.character.skeleton;
    const std::vector<std::string> joints = joint_names(character.skeleton);
    const bool is_by_map = plays_by_humanoid_map(clip, character.skeleton);
    const std::vector<BoneIndex> twins = match_bones(own, character.skeleton).twins;
    const bool is_own = is_the_bodys_skeleton(own, character.skeleton);
    std::vector<std::string> missing;
    std::size_t moved = 0;
    for (const Track& track : clip.tracks) {
        const Bone& named = own[track.bone];
        BoneIndex bone = is_by_map ? find_humanoid_bone(character.skeleton, named.humanoid) : twins[track.bone];
        if (bone == no_bone && !is_by_map) bone = find_bone(character.skeleton, named.name);
        if (bone == no_bone && named.is_joint) missing.push_back(named.name);
        if (bone != no_bone && (character.skeleton[bone].is_joint || !character.skeleton[bone].garment_file.empty() ||
                                joints.empty() || (is_own && carries_a_part(character, bone))))
            ++moved;
    }
    if (moved == 0 && moves_a_morph(character, bound)) return;
    // Two rigs often share a `root` and nothing else, and such a clip would pass by standing still.
    if (moved == 0 || (moved < missing.size() && 2 * moved < joints.size())) {
        const std::string example = missing.empty() ? ""
                                                    : fmt::format(": it has no \"{}\" (nearest: \"{}\")", missing[0],
                                                                  nearest_name(missing[0], joints));
        throw InputError(fmt::format(
            "{}: clip \"{}\" moves {} of the bones of {}{}.\n{}Export both from the same armature, or give a "
            "humanoid's map with --rigs.",
            source.file, clip.name, moved == 0 ? "none" : fmt::format("only {}", moved), character.parts[0].file,
            example, transferred.obstacle.empty() ? "" : transferred.obstacle + "\n"));
    }
    require_one_moving_armature(character, source, bound);
    if (!missing.empty())
        note_once(fmt::format("Tracks for bones that the body lacks were not played: {}.", join(missing)), notes);
}

}  // namespace fitgate
