#include "qa/outfit/grafting.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/clip_binding.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/springs.h"

namespace fitgate {
namespace {

/// For each node of the garment, whether it carries a vertex itself.
std::vector<bool> find_carriers(const Character& garment) {
    std::vector<bool> carries(garment.skeleton.bones.size(), false);
    for (const Part& part : garment.parts) {
        for (const Influence& influence : part.mesh.influences) carries[part.mesh.joints[influence.joint].bone] = true;
    }
    return carries;
}

/// Grafted, another rig's limbs would stand still while the body's moved, and the weights would get the blame.
void require_the_bodys_rig(const Asset& garment, const std::string& body_file, const BoneMatch& match,
                           const Skeleton& body, const std::vector<bool>& carries) {
    const Skeleton& own = garment.character.skeleton;
    const std::vector<Affine> own_world = rest_world_transforms(own);
    const std::vector<Affine> body_world = rest_world_transforms(body);
    const BoneIndex hips = find_hips(body);
    std::vector<bool> is_matched(body.bones.size(), false);
    bool shares_the_figure = false;
    for (const BoneIndex twin : match.body_bones) {
        if (twin == no_bone) continue;
        is_matched[twin] = true;
        shares_the_figure =
            shares_the_figure ||
            (body[twin].is_joint && (hips == no_bone || twin == hips || !descends_from(body, hips, twin)));
    }
    const float same_place_m = hips == no_bone ? 0 : 0.02F * body_world[hips].translation().y();

    std::vector<BoneIndex> strangers;
    std::vector<BoneIndex> renamed;
    for (BoneIndex bone = 0; bone < own.size(); ++bone) {
        if (!carries[bone] || !own[bone].is_joint || match.body_bones[bone] != no_bone) continue;
        strangers.push_back(bone);
        for (BoneIndex other = 0; other < body.size(); ++other) {
            if (is_matched[other] || !body[other].is_joint || !body[other].garment_file.empty() ||
                nearest_joint(own, own[bone].parent) == no_bone ||
                (body_world[other].translation() - match.to_body_world * own_world[bone].translation()).norm() >
                    same_place_m)
                continue;
            renamed.push_back(bone);
            break;
        }
    }
    if (strangers.empty() || (shares_the_figure && 2 * renamed.size() < strangers.size())) return;
    const std::string& name = own[shares_the_figure ? renamed[0] : strangers[0]].name;
    const std::string nearest = nearest_name(name, joint_names(body));
    throw InputError(fmt::format(
        "{}: bone \"{}\" is not in the skeleton of {} ({}).\nExport both from the same armature.", garment.file, name,
        body_file, nearest.empty() ? "it has no bones" : "nearest: \"" + nearest + "\""));
}

/// Those that move a vertex or steer what does, with the nodes above them and the joints below.
std::vector<bool> find_grafts(const Asset& garment, const BoneMatch& match, const std::vector<bool>& carries) {
    const Skeleton& own = garment.character.skeleton;
    std::vector<bool> has_load = carries;
    for (BoneIndex bone = own.size() - 1; bone >= 0; --bone) {
        if (has_load[bone] && own[bone].parent != no_bone && match.body_bones[bone] == no_bone)
            has_load[own[bone].parent] = true;
    }
    std::vector<bool> is_wanted(own.bones.size(), false);
    for (BoneIndex bone = 0; bone < own.size(); ++bone) is_wanted[bone] = has_load[bone] && own[bone].is_joint;
    for (const Clip& clip : garment.clips) {
        for (const Track& track : clip.tracks) is_wanted[track.bone] = has_load[track.bone];
    }
    for (const Constraint& constraint : own.constraints)
        is_wanted[constraint.bone] = is_wanted[constraint.source] = true;
    for (const SpringChain& chain : own.springs) {
        for (const SpringBone& spring : chain.bones) is_wanted[spring.bone] = true;
        for (const std::uint32_t collider : chain.colliders) is_wanted[own.colliders[collider].bone] = true;
    }
    for (BoneIndex bone = 0; bone < own.size(); ++bone) {
        const BoneIndex parent = own[bone].parent;
        const bool is_tip = own[bone].is_joint && parent != no_bone && is_wanted[parent] && own[parent].is_joint;
        is_wanted[bone] = (is_wanted[bone] || is_tip) && match.body_bones[bone] == no_bone;
    }
    for (BoneIndex bone = own.size() - 1; bone >= 0; --bone) {
        const BoneIndex parent = own[bone].parent;
        if (is_wanted[bone] && parent != no_bone && match.body_bones[parent] == no_bone) is_wanted[parent] = true;
    }
    return is_wanted;
}

void graft_springs(const Skeleton& own, const BoneMatch& match, const std::string& label, Skeleton& body) {
    const auto first_collider = static_cast<std::uint32_t>(body.colliders.size());
    for (Collider collider : own.colliders) {
        collider.name = fmt::format("{} of {}", collider.name, label);
        collider.head = match.to_body_bone[collider.bone] * collider.head;
        collider.tail = match.to_body_bone[collider.bone] * collider.tail;
        // One that no chain lists may be on a node that was not grafted, and then has no size.
        if (match.body_bones[collider.bone] == no_bone) collider.radius_m = 0;
        collider.bone = std::max(match.body_bones[collider.bone], 0);
        body.colliders.push_back(std::move(collider));
    }
    for (SpringChain chain : own.springs) {
        for (SpringBone& spring : chain.bones) {
            spring.tail = match.to_body_bone[spring.bone] * spring.tail;
            spring.bone = match.body_bones[spring.bone];
        }
        for (std::uint32_t& collider : chain.colliders) collider += first_collider;
        if (chain.centre != no_bone) chain.centre = match.twins[chain.centre];
        add_spring_chain(std::move(chain), body);
    }
}

void graft_constraints(const Skeleton& own, const BoneMatch& match, const std::string& label, Skeleton& body,
                       std::vector<std::string>& notes) {
    const auto is_turned = [&](BoneIndex bone) {
        return !decompose(match.to_body_bone[bone]).rotation.isApprox(Quat::Identity(), 1e-3F);
    };
    for (Constraint constraint : own.constraints) {
        const BoneIndex bone = match.body_bones[constraint.bone];
        if (std::ranges::count(body.constraints, bone, &Constraint::bone) > 0) continue;
        // What is worn does not move the body.
        if (body[bone].garment_file.empty() ||
            (constraint.type == Constraint::Type::rotation && is_turned(constraint.source))) {
            notes.push_back(fmt::format("{}: its constraint on {} does not suit the body's rig, and is not played.",
                                        label, body[bone].name));
            continue;
        }
        constraint.bone = bone;
        constraint.source = match.body_bones[constraint.source];
        body.constraints.push_back(constraint);
    }
}

}  // namespace

void graft_bones(const Asset& garment, const std::string& body_file, BoneMatch& match, Skeleton& body,
                 std::vector<std::string>& notes) {
    const Skeleton& own = garment.character.skeleton;
    const std::vector<bool> carries = find_carriers(garment.character);
    require_the_bodys_rig(garment, body_file, match, body, carries);
    const std::vector<bool> is_graft = find_grafts(garment, match, carries);
    for (BoneIndex bone = 0; bone < own.size(); ++bone) {
        if (!is_graft[bone]) continue;
        Bone graft{own[bone].name,
                   own[bone].parent == no_bone ? no_bone : match.body_bones[own[bone].parent],
                   own[bone].rest,
                   own[bone].is_joint,
                   {},
                   garment.file};
        const Affine before = own[bone].parent == no_bone ? match.to_body_world : match.to_body_bone[own[bone].parent];
        const Affine after = match.to_body_bone[bone].inverse();
        if (!before.matrix().isIdentity(1e-6F) || !after.matrix().isIdentity(1e-6F))
            graft.rest = decompose(before * to_affine(graft.rest) * after);
        match.twins[bone] = match.body_bones[bone] = body.size();
        body.bones.push_back(std::move(graft));
    }
    const std::string label = std::filesystem::path(garment.file).filename().string();
    if (!own.springs.empty()) graft_springs(own, match, label, body);
    graft_constraints(own, match, label, body, notes);
}

}  // namespace fitgate
