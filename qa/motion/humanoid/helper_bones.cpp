#include "qa/motion/humanoid/helper_bones.h"

#include <algorithm>

#include "qa/model/names.h"
#include "qa/motion/humanoid/baked_clip.h"
#include "qa/motion/humanoid/rig_family.h"

namespace fitgate {

HelperBones::HelperBones(const Skeleton& own, const Skeleton& canonical, std::span<const BoneIndex> own_bones) {
    constexpr float off_axis = 0.1F;
    const std::vector<Affine> rest = rest_world_transforms(own);
    for (BoneIndex bone = 0; bone < own.size(); ++bone) {
        if (!own[bone].is_joint || std::ranges::count(own_bones, bone) > 0) continue;
        const std::string name = to_lower(own[bone].name);
        const auto says = [&](const char* word) { return name.find(word) != std::string::npos; };
        for (std::size_t segment = 0; segment < limb_segments().size(); ++segment) {
            const BoneIndex near = find_bone(canonical, limb_segments()[segment][0]);
            const BoneIndex above = own_bones[canonical[near].parent];
            const BoneIndex limb = own_bones[near];
            const BoneIndex end = own_bones[find_bone(canonical, limb_segments()[segment][1])];
            if (!descends_from(own, bone, limb) || descends_from(own, bone, end)) continue;
            const Vec3 along = rest[end].translation() - rest[limb].translation();
            const Vec3 offset = rest[bone].translation() - rest[limb].translation();
            const float place = offset.dot(along) / along.squaredNorm();
            if (!((offset - place * along).norm() < off_axis * along.norm()) || std::abs(place - 0.5F) > 0.55F)
                continue;
            if (says("share")) {
                helpers_.push_back({bone, limb, limb, place < 0.5F ? above : end, 0.5F});
            } else if (says("twist") || says("roll") || (place > 0.15F && place < 0.9F)) {
                // A forearm's follow the hand. An upper arm's stay with the shoulder.
                const bool is_lower = segment % 2 == 1;
                helpers_.push_back(is_lower ? Helper{bone, limb, limb, end, place, along.normalized()}
                                            : Helper{bone, limb, above, limb, place - 1, along.normalized()});
            }
            break;
        }
    }
}

void HelperBones::add_turns(std::span<std::optional<Quat>> turns) const {
    const auto turn_of = [&](BoneIndex bone) { return turns[bone].value_or(Quat::Identity()); };
    for (const Helper& helper : helpers_) {
        Quat between = turn_of(helper.from).conjugate() * turn_of(helper.to);
        if (between.w() < 0) between.coeffs() *= -1;
        const Vec3 turn =
            helper.twist_axis
                ? Vec3(2 * std::atan2(between.vec().dot(*helper.twist_axis), between.w()) * *helper.twist_axis)
                : turn_between(Quat::Identity(), between);
        turns[helper.bone] = turn_of(helper.limb) * rotation_of_turn(helper.share * turn);
    }
}

}  // namespace fitgate
