#include "qa/motion/humanoid/rig_agreement.h"

#include <algorithm>

#include "qa/motion/bone_match.h"
#include "qa/motion/humanoid/bind_alignment.h"

namespace fitgate {
namespace {

/// Bodies of one rig differ by their build.
constexpr float same_axes_deg = 20;

/// Whether the way from the parent to this bone will be the source's, in the parent's axes.
bool hangs_alike(const Clip& clip, const Skeleton& source, BoneIndex bone, const Bone& twin, float within_deg) {
    const auto track = std::ranges::find(clip.tracks, bone, &Track::bone);
    const bool is_keyed = track != clip.tracks.end() && !track->translation.empty();
    return angle_between_deg(source[bone].rest.translation, twin.rest.translation) <=
           (is_keyed ? same_axes_deg : within_deg);
}

}  // namespace

bool rests_alike(const Clip& clip, const Skeleton& source, const Skeleton& body) {
    const std::vector<BoneIndex> twins = match_bones(source, body).body_bones;
    int keyed = 0;
    int alike = 0;
    for (const Track& track : clip.tracks) {
        const Bone& bone = source[track.bone];
        if (!bone.is_joint) continue;
        ++keyed;
        const BoneIndex twin = twins[track.bone];
        if (twin == no_bone) continue;
        ++alike;
        if (bone.parent == no_bone || !source[bone.parent].is_joint || twins[bone.parent] == no_bone) continue;
        if (twins[bone.parent] != body[twin].parent ||
            degrees(bone.rest.rotation.angularDistance(body[twin].rest.rotation)) > same_axes_deg)
            return false;
    }
    return 5 * alike >= 4 * keyed;
}

bool has_same_axes(const Clip& clip, const Skeleton& source, const BoneMapping& mapping, const SourceMotion& motion,
                   const StandIn& body) {
    constexpr float same_limb_deg = 2;
    const Skeleton& rig = body.rig();
    const std::vector<BoneIndex> twins = match_bones(source, body.own()).body_bones;
    const std::vector<Quat> aligned = align_to_bind(motion, rig);
    // Only a true bind pose tells how a bone is rolled.
    const bool tells_rolls = motion.has_bind_pose;
    for (BoneIndex bone = 0; bone < rig.size(); ++bone) {
        const std::string& name = rig[bone].name;
        const BoneIndex from = mapping.sources[bone];
        const BoneIndex own = body.own_bone(bone);
        if (from == no_bone || name == "root" || is_finger_bone(name) || name.starts_with("ball")) continue;
        if (twins[from] != own) return false;
        if (tells_rolls &&
            degrees(motion.bind[bone].rotation.angularDistance(aligned[bone] * body.upright_rest(own))) > same_axes_deg)
            return false;
        if (name == "pelvis" || source[from].parent == no_bone) continue;
        if (twins[source[from].parent] != body.own()[own].parent) return false;
        const bool ends_a_limb =
            std::ranges::any_of(limb_segments(), [&](const auto& segment) { return segment[1] == name; });
        if (ends_a_limb && !hangs_alike(clip, source, from, body.own()[own], same_limb_deg)) return false;
    }
    return true;
}

}  // namespace fitgate
