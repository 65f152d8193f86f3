#include "qa/autoskin/authored.h"

#include <algorithm>

#include "qa/model/error.h"
#include "qa/motion/humanoid/joint_places.h"
#include "qa/motion/humanoid/suggest_map.h"
#include "qa/outfit/rebinding.h"

namespace fitgate {

std::optional<AuthoredRig> map_authored_rig(const Character& file, const Skeleton& rig,
                                            std::span<const RigFamily> families, std::string& problem) {
    const Skeleton& own = file.skeleton;
    const auto has_weights = [&](const Part& part) {
        return follows_a_joint(own, part) &&
               std::ranges::any_of(weight_sums_of(part), [](float sum) { return sum > 0; });
    };
    if (std::ranges::none_of(file.parts, has_weights)) return std::nullopt;
    if (!has_canonical_limbs(rig)) {
        problem = "They can be mapped only onto a rig with the canonical bone names.";
        return std::nullopt;
    }
    const std::vector<const RigFamily*> matching = matching_families(own, families);
    AuthoredRig authored{.is_guessed = matching.size() != 1};
    try {
        const RigFamily family = authored.is_guessed ? suggest_map(file, "unknown") : *matching[0];
        authored.family = family.name;
        authored.mapping = map_bones(family, own, rig);
        problem = authored.mapping.problem;
    } catch (const InputError&) {
        problem = "Its bones are of no known family, and do not make two arms, two legs and a head.";
    }
    if (!problem.empty()) return std::nullopt;

    std::vector<bool> carries_weight(own.bones.size(), false);
    for (const Part& part : file.parts) {
        for (const Influence& influence : part.mesh.influences)
            carries_weight[part.mesh.joints[influence.joint].bone] = true;
    }
    const std::vector<BoneIndex>& sources = authored.mapping.sources;
    for (BoneIndex bone = 0; bone < own.size(); ++bone) {
        const auto twin = std::ranges::find(sources, bone);
        BoneIndex heir = own[bone].parent == no_bone ? no_bone : authored.heirs[own[bone].parent];
        if (twin != sources.end()) heir = static_cast<BoneIndex>(twin - sources.begin());
        authored.heirs.push_back(heir);
        if (twin == sources.end() && own[bone].is_joint && carries_weight[bone])
            authored.merged_bones.push_back(own[bone].name);
    }
    return authored;
}

}  // namespace fitgate
