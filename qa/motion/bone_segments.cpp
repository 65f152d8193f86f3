#include "qa/motion/bone_segments.h"

#include "qa/motion/clip_binding.h"
#include "qa/motion/humanoid/bone_words.h"

namespace fitgate {

std::vector<BoneSegment> bone_segments(const Skeleton& skeleton, std::span<const Affine> world) {
    const BoneIndex hips = find_hips(skeleton);
    const auto at = [&](BoneIndex bone) -> Vec3 { return world[bone].translation(); };
    std::vector<bool> is_body(world.size(), false);
    std::vector<bool> has_child(world.size(), false);
    std::vector<BoneWords> names(world.size());
    std::vector<BoneSegment> segments;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton[bone].is_joint) continue;
        names[bone] = read_bone_name(skeleton[bone].name);
        if (names[bone].has({"ik", "pole", "target", "control", "ctrl", "socket", "slot", "handslot", "hold"}))
            continue;
        const BoneIndex parent = nearest_joint(skeleton, skeleton[bone].parent);
        const bool hangs_on_body = parent != no_bone && is_body[parent];
        is_body[bone] = hangs_on_body || bone == hips || hips == no_bone;
        if (!hangs_on_body) continue;
        has_child[parent] = true;
        segments.push_back({parent, at(parent), at(bone)});
    }
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!is_body[bone] || has_child[bone]) continue;
        const BoneIndex parent = nearest_joint(skeleton, skeleton[bone].parent);
        Vec3 onwards = parent == no_bone ? Vec3::Zero() : Vec3(0.5F * (at(bone) - at(parent)));
        constexpr float skull_per_trunk = 0.25F;
        if (names[bone].is({"head"}) && hips != no_bone) onwards = skull_per_trunk * (at(bone) - at(hips));
        if (names[bone].has({"leaf", "end", "nub", "tip"})) onwards.setZero();
        segments.push_back({bone, at(bone), at(bone) + onwards});
    }
    return segments;
}

}  // namespace fitgate
