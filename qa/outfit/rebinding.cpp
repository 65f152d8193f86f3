#include "qa/outfit/rebinding.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/bone_match.h"
#include "qa/motion/morph_binding.h"
#include "qa/outfit/grafting.h"

namespace fitgate {
namespace {

std::string base_name(const std::string& file) {
    return std::filesystem::path(file).filename().string();
}

/// Garments bend differently from the skin at a bone that their rig skips.
void note_skipped_bones(const Skeleton& body, const Asset& garment, const BoneMatch& match,
                        std::vector<std::string>& notes) {
    const Skeleton& own = garment.character.skeleton;
    std::vector<std::string> skipped;
    for (BoneIndex bone = 0; bone < own.size(); ++bone) {
        const BoneIndex parent = nearest_joint(own, own[bone].parent);
        if (!own[bone].is_joint || parent == no_bone || match.body_bones[bone] == no_bone) continue;
        std::vector<std::string> between;
        BoneIndex above = body[match.body_bones[bone]].parent;
        for (; above != no_bone && above != match.body_bones[parent]; above = body[above].parent) {
            if (body[above].is_joint && find_bone(own, body[above].name) == no_bone)
                between.push_back(body[above].name);
        }
        if (above != no_bone) skipped.insert(skipped.end(), between.begin(), between.end());
    }
    if (skipped.empty()) return;
    std::sort(skipped.begin(), skipped.end());
    skipped.erase(std::unique(skipped.begin(), skipped.end()), skipped.end());
    notes.push_back(fmt::format(
        "{}: its rig lacks {}, which the body has in the same chain, so the two will bend differently there.",
        base_name(garment.file), join(skipped)));
}

}  // namespace

bool follows_a_joint(const Skeleton& skeleton, const Part& part) {
    return std::any_of(part.mesh.joints.begin(), part.mesh.joints.end(),
                       [&](const Joint& joint) { return nearest_joint(skeleton, joint.bone) != no_bone; });
}

void rebind_parts(Character& character, const Asset& garment, const std::string& body_file,
                  std::vector<std::string>& notes) {
    const Skeleton& own = garment.character.skeleton;
    BoneMatch match = match_bones(own, character.skeleton, garment.file);
    if (align_bone_axes(own, character.skeleton, match)) {
        notes.push_back(
            fmt::format("{}: its rig has the body's bone names but other axes. It is laid along the body's bones here; "
                        "an engine needs it exported from the body's armature.",
                        base_name(garment.file)));
    }
    const std::vector<Affine> own_world = rest_world_transforms(own);
    note_skipped_bones(character.skeleton, garment, match, notes);
    graft_bones(garment, body_file, match, character.skeleton, notes);
    mark_channels_of_garment(garment.character, garment.file, character);

    BoneIndex world_origin = no_bone;
    for (Part& part : character.parts) {
        if (part.file != garment.file) continue;
        for (Joint& joint : part.mesh.joints) {
            // A rigid part hangs on its own node, somewhere below a bone. Its name may be a bone's by chance.
            BoneIndex carrier = joint.bone;
            const auto is_carrier = [&](BoneIndex bone) {
                const BoneIndex twin = match.body_bones[bone];
                return own[bone].is_joint ||
                       (twin != no_bone && (bone != joint.bone || !character.skeleton[twin].garment_file.empty()));
            };
            while (carrier != no_bone && !is_carrier(carrier)) carrier = own[carrier].parent;
            if (carrier != no_bone && match.body_bones[carrier] != no_bone) {
                const Affine to_carrier =
                    carrier == joint.bone ? Affine::Identity() : own_world[carrier].inverse() * own_world[joint.bone];
                joint = {match.body_bones[carrier], match.to_body_bone[carrier] * to_carrier * joint.inverse_bind};
                continue;
            }
            if (world_origin == no_bone) {
                world_origin = character.skeleton.size();
                character.skeleton.bones.push_back({"world", no_bone, {}, false});
            }
            joint = {world_origin,
                     turn_to_face_alike(own, character.skeleton) * own_world[joint.bone] * joint.inverse_bind};
        }
    }
}

}  // namespace fitgate
