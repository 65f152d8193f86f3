#include "qa/exam/clip_transfer.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "qa/exam/clip_fit.h"
#include "qa/io/rig_family_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/motion/bone_match.h"
#include "qa/motion/humanoid/footing.h"
#include "qa/motion/humanoid/recognition.h"
#include "qa/motion/humanoid/retarget.h"
#include "qa/motion/humanoid/rig_agreement.h"

namespace fitgate {
namespace {

const std::vector<RigFamily>& families_for(const PlayOptions& options) {
    if (options.families) return *options.families;
    static const std::vector<RigFamily> shipped = load_rig_families({}, canonical_skeleton());
    return shipped;
}

std::string rig_in_words(const RecognisedRig& rig) {
    return rig.is_guessed ? "mapped by its shape" : "family " + rig.family.name;
}

/// One rig, exported twice with different bone axes: `bind_clip` converts every track exactly.
bool is_same_rig_in_other_axes(const Skeleton& source, const Skeleton& body) {
    constexpr float same_place_m = 0.002F;
    const BoneMatch match = match_bones(source, body);
    const std::vector<Affine> from = rest_world_transforms(source);
    const std::vector<Affine> to = rest_world_transforms(body);
    for (BoneIndex bone = 0; bone < source.size(); ++bone) {
        const BoneIndex twin = match.body_bones[bone];
        if (twin != no_bone && source[bone].is_joint &&
            (from[bone].translation() - to[twin].translation()).norm() > same_place_m)
            return false;
    }
    return !match.has_same_axes;
}

/// A clip that keys only the hips' place would leave a body with other legs in the air, or in the floor.
void scale_hips_if_legs_differ(const Clip& clip, const Skeleton& source, const Skeleton& skeleton, Clip& bound,
                               std::vector<std::string>& notes) {
    constexpr float same_height_within = 0.03F;
    const BoneIndex from = find_hips(source);
    const BoneIndex hips = from == no_bone ? no_bone : match_bones(source, skeleton).body_bones[from];
    if (hips == no_bone) return;
    const auto places_a_limb = [&](const Track& track) {
        return !track.translation.empty() && !descends_from(skeleton, hips, track.bone);
    };
    const auto own = std::ranges::find(bound.tracks, hips, &Track::bone);
    if (own == bound.tracks.end() || own->translation.empty() || std::ranges::any_of(bound.tracks, places_a_limb))
        return;
    const float ratio =
        rest_world_transforms(skeleton)[hips].translation().y() / rest_world_transforms(source)[from].translation().y();
    if (std::abs(ratio - 1) < same_height_within) return;
    for (const Track& scaled : bind_clip(clip, source, skeleton, Proportions::from_body).tracks) {
        const auto track = std::ranges::find(bound.tracks, scaled.bone, &Track::bone);
        if (track != bound.tracks.end()) track->translation = scaled.translation;
    }
    note_once(
        "A clip was made for legs of another length, so the hips' motion was scaled to keep the feet on the floor.",
        notes);
}

/// At the clip's own times, and with the tracks that it has for bones that garments brought.
Clip keyed_like(const Clip& bound, float start_s, const Skeleton& skeleton, const BakedClip& baked) {
    Clip keyed = to_keyed_clip(skeleton, baked);
    const auto is_garments = [&](const Track& track) { return !skeleton[track.bone].garment_file.empty(); };
    std::erase_if(keyed.tracks, is_garments);
    for (Track& track : keyed.tracks) {
        for (std::vector<float>* times_s :
             {&track.translation.times_s, &track.rotation.times_s, &track.scale.times_s}) {
            for (float& time_s : *times_s) time_s += start_s;
        }
    }
    std::ranges::copy_if(bound.tracks, std::back_inserter(keyed.tracks), is_garments);
    return keyed;
}

}  // namespace

TransferredClip transfer_clip(const Character& character, const ClipFile& file, const Clip& clip,
                              const PlayOptions& options, std::vector<std::string>& notes) {
    const Character& source = file.asset.character;
    const Skeleton& skeleton = character.skeleton;
    const Proportions proportions = file.is_builtin ? Proportions::from_body : options.proportions;
    TransferredClip as_it_is{bind_clip(clip, source.skeleton, skeleton, proportions, file.asset.file)};
    if (clip.tracks.empty() || is_the_bodys_skeleton(source.skeleton, skeleton) ||
        plays_by_humanoid_map(clip, skeleton))
        return as_it_is;
    const auto on_its_own_legs = [&] {
        if (proportions == Proportions::from_clip)
            scale_hips_if_legs_differ(clip, source.skeleton, skeleton, as_it_is.clip, notes);
        return as_it_is;
    };
    if (rests_alike(clip, source.skeleton, skeleton)) return on_its_own_legs();

    const RecognisedRig from = recognise_rig(source, families_for(options));
    const RecognisedRig to = recognise_rig(character, families_for(options));
    for (const auto& [rig, name] : {std::pair(&from, file.asset.file), std::pair(&to, character.parts[0].file)}) {
        if (rig->problem.empty()) continue;
        as_it_is.obstacle = fmt::format("{}: {}", name, rig->problem);
        if (!rig->family.name.empty() && !rig->family.is_shipped && !rig->is_guessed)
            throw InputError(as_it_is.obstacle);
        return as_it_is;
    }
    const StandIn body(standing_skeleton(character), to.family);
    const BoneMapping mapping = map_bones(from.family, source.skeleton, body.rig());
    const SourceMotion motion =
        blaming(file.asset.file, [&] { return stand_in_target_world(source, clip, mapping, body.rig()); });
    if (has_same_axes(clip, source.skeleton, mapping, motion, body)) return on_its_own_legs();
    const bool has_same_names = std::ranges::all_of(required_bones(), [&](const std::string& name) {
        const BoneIndex bone = find_bone(body.rig(), name);
        return find_bone(skeleton, source.skeleton[mapping.sources[bone]].name) == body.own_bone(bone);
    });
    if (has_same_names && is_same_rig_in_other_axes(source.skeleton, skeleton)) return as_it_is;

    const std::string label =
        file.is_builtin ? "The built-in clips" : std::filesystem::path(file.asset.file).filename().string();
    note_once(
        fmt::format(
            "{} ({}) had to be retargeted to this rig ({}), which has {}. fitgate suggest-map prints a rig's map, "
            "and --rigs takes a corrected one.",
            label, rig_in_words(from), rig_in_words(to), has_same_names ? "those names but other axes" : "other names"),
        notes);
    if (!motion.has_bind_pose)
        note_once(label + " has no bind pose, so its spine and head are retargeted from the pose that it was saved in.",
                  notes);
    const BakedClip baked = body.on_own_rig(stand_on_floor(motion, body.rig(), retarget(motion, body.rig())));
    return {keyed_like(as_it_is.clip, key_times(clip).front(), skeleton, baked), true};
}

}  // namespace fitgate
