#include "qa/motion/humanoid/stand_in.h"

#include <algorithm>

#include "qa/model/canonical_rig.h"
#include "qa/motion/humanoid/bind_pose.h"
#include "qa/motion/humanoid/helper_bones.h"

namespace fitgate {
namespace {

/// A rig that hangs from the origin gets a floor under its ankles.
float floor_height_m(const Vec3& hip_m, const Vec3& ankle_m) {
    const float leg_m = (hip_m - ankle_m).norm();
    return ankle_m.y() > 0 && ankle_m.y() < leg_m ? 0 : ankle_m.y() - 0.1F * leg_m;
}

}  // namespace

Skeleton standing_skeleton(const Character& character) {
    constexpr float posed_deg = 10;
    const std::vector<Affine> bind = bind_pose(character);
    Skeleton bound = character.skeleton;
    bool is_posed = false;
    for (BoneIndex bone = 0; bone < bound.size(); ++bone) {
        const BoneIndex parent = bound[bone].parent;
        const Transform local = decompose(parent == no_bone ? bind[bone] : bind[parent].inverse() * bind[bone]);
        if (!bound[bone].is_joint || !to_affine(local).matrix().allFinite()) continue;
        is_posed = is_posed || (nearest_joint(bound, parent) != no_bone &&
                                degrees(local.rotation.angularDistance(bound[bone].rest.rotation)) > posed_deg);
        bound.bones[bone].rest = local;
    }
    return is_posed ? bound : character.skeleton;
}

StandIn::StandIn(Skeleton own, const RigFamily& family) : own_(std::move(own)), own_rest_(rest_world_transforms(own_)) {
    const Skeleton& canonical = canonical_skeleton();
    BoneMapping mapping = map_bones(family, own_, canonical);
    const auto mapped = [&](const char* name) -> BoneIndex& { return mapping.sources[find_bone(canonical, name)]; };
    if (!descends_from(own_, mapped("pelvis"), mapped("root"))) mapped("root") = no_bone;
    upright_ = upright_turn(own_rest_, mapping);
    const auto place_of = [&](BoneIndex bone) -> Vec3 { return upright_ * own_rest_[bone].translation(); };
    upright_.pretranslate(-floor_height_m(place_of(mapped("thigh_l")), place_of(mapped("foot_l"))) * Vec3::UnitY());

    std::vector<BoneIndex> nearest(canonical.bones.size(), no_bone);
    for (BoneIndex bone = 0; bone < canonical.size(); ++bone) {
        const BoneIndex parent = canonical[bone].parent == no_bone ? no_bone : nearest[canonical[bone].parent];
        nearest[bone] = mapping.sources[bone] == no_bone ? parent : rig_.size();
        if (mapping.sources[bone] == no_bone) continue;
        const Vec3 above = parent == no_bone ? Vec3::Zero() : place_of(own_bones_[parent]);
        rig_.bones.push_back({canonical[bone].name, parent, {place_of(mapping.sources[bone]) - above}});
        own_bones_.push_back(mapping.sources[bone]);
    }
}

Quat StandIn::upright_rest(BoneIndex own_bone) const {
    return decompose(upright_ * (own_rest_.empty() ? rest_world_transforms(own_) : own_rest_)[own_bone]).rotation;
}

BakedClip StandIn::on_own_rig(BakedClip clip) const {
    if (own_bones_.empty()) return clip;
    const Affine back = upright_.inverse();
    const Quat turn_back(back.linear());
    const HelperBones helpers(own_, rig_, own_bones_);
    std::vector<Affine> world(own_.bones.size());
    for (Pose& pose : clip.poses) {
        // The stand-in's bones rest unturned, so each one's rotation is its turn from rest.
        std::vector<std::optional<Quat>> turns(own_.bones.size());
        std::vector<std::optional<Vec3>> places(own_.bones.size());
        const std::vector<Affine> posed = world_transforms(rig_, pose);
        for (BoneIndex bone = 0; bone < rig_.size(); ++bone) {
            turns[own_bones_[bone]] = turn_back * Quat(posed[bone].linear()).normalized() * turn_back.conjugate();
            places[own_bones_[bone]] = back * posed[bone].translation();
        }
        helpers.add_turns(turns);

        pose = rest_pose(own_);
        for (BoneIndex bone = 0; bone < own_.size(); ++bone) {
            const Affine above = own_[bone].parent == no_bone ? Affine::Identity() : world[own_[bone].parent];
            Transform& local = pose[bone];
            if (const std::optional<Quat>& turn = turns[bone]) {
                const Affine wanted(above.linear().inverse() * *turn * own_rest_[bone].linear() *
                                    local.scale.cwiseSign().asDiagonal());
                if (wanted.matrix().allFinite()) local.rotation = decompose(wanted).rotation;
            }
            // Feet may hang from the root, and thighs from the spine.
            constexpr float rounding_m = 1e-4F;
            if (const std::optional<Vec3>& place = places[bone];
                place && (above * local.translation - *place).norm() > rounding_m)
                local.translation = above.inverse() * *place;
            world[bone] = above * to_affine(local);
        }
    }
    return clip;
}

}  // namespace fitgate
