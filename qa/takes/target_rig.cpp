#include "qa/takes/target_rig.h"

#include <fmt/format.h>

#include "qa/io/asset_file.h"
#include "qa/model/canonical_rig.h"
#include "qa/model/error.h"
#include "qa/model/names.h"
#include "qa/motion/humanoid/joint_places.h"
#include "qa/motion/humanoid/recognition.h"
#include "qa/motion/humanoid/rig_family.h"
#include "qa/report/quoting.h"

namespace fitgate {
namespace {

std::string parent_joint_name(const Skeleton& skeleton, BoneIndex bone) {
    const BoneIndex parent = nearest_joint(skeleton, skeleton[bone].parent);
    return parent == no_bone ? "nothing" : skeleton[parent].name;
}

/// A topmost joint's takes in the nodes above it, which a mesh-less copy need not keep.
Transform rest_below_joint(const Skeleton& skeleton, BoneIndex bone) {
    if (nearest_joint(skeleton, skeleton[bone].parent) != no_bone) return skeleton[bone].rest;
    return decompose(rest_world_transforms(skeleton)[bone]);
}

}  // namespace

Skeleton joints_and_carriers(const Skeleton& all) {
    std::vector<bool> is_kept(all.bones.size(), false);
    for (BoneIndex bone = all.size() - 1; bone >= 0; --bone) {
        if (all[bone].is_joint) is_kept[bone] = true;
        if (is_kept[bone] && all[bone].parent != no_bone) is_kept[all[bone].parent] = true;
    }
    Skeleton kept;
    std::vector<BoneIndex> renumbered(all.bones.size(), no_bone);
    for (BoneIndex bone = 0; bone < all.size(); ++bone) {
        if (!is_kept[bone]) continue;
        renumbered[bone] = kept.size();
        kept.bones.push_back(all[bone]);
        if (all[bone].parent != no_bone) kept.bones.back().parent = renumbered[all[bone].parent];
    }
    return kept;
}

Skeleton load_target_rig(const Path& path) {
    if (path.empty()) return canonical_skeleton();
    const Character character = read_asset(path).character;
    return joints_and_carriers(has_canonical_limbs(character.skeleton) ? character.skeleton
                                                                       : standing_skeleton(character));
}

StandIn stand_in_for(Skeleton rig, const Path& path, std::span<const RigFamily> families, std::string& how) {
    if (has_canonical_limbs(rig)) return StandIn(std::move(rig));
    const RecognisedRig known = recognise_rig({path.string(), rig}, families);
    if (!known.problem.empty())
        throw InputError(fmt::format("{}: {}\nA target must be a humanoid; put its map in a --rigs folder.",
                                     path.string(), known.problem));
    how = known.is_guessed ? "mapped by its shape" : "of the family " + known.family.name;
    return {std::move(rig), known.family};
}

std::vector<std::string> rig_drift(const Skeleton& pinned, const Skeleton& game) {
    constexpr float tolerance = 1e-5F;
    const auto exactly = [](const Skeleton& skeleton, const std::string& name) {
        const BoneIndex bone = find_bone(skeleton, name);
        return bone != no_bone && skeleton[bone].name == name ? bone : no_bone;
    };
    std::vector<std::string> drift;
    for (const std::string& name : joint_names(game)) {
        if (exactly(pinned, name) == no_bone) drift.push_back(name + " is only in the game's rig");
    }
    for (const std::string& name : joint_names(pinned)) {
        const BoneIndex bone = exactly(pinned, name);
        const BoneIndex twin = exactly(game, name);
        if (twin == no_bone) {
            drift.push_back(name + " is only in the pinned rig");
        } else if (parent_joint_name(pinned, bone) != parent_joint_name(game, twin)) {
            drift.push_back(fmt::format("{} hangs from {}, not {}", name, parent_joint_name(game, twin),
                                        parent_joint_name(pinned, bone)));
        } else {
            const Transform was = rest_below_joint(pinned, bone);
            const Transform is = rest_below_joint(game, twin);
            const float sign = was.rotation.dot(is.rotation) < 0 ? -1 : 1;
            const float moved_m = (was.translation - is.translation).cwiseAbs().maxCoeff();
            const float turned = (was.rotation.coeffs() - sign * is.rotation.coeffs()).cwiseAbs().maxCoeff();
            const float scaled = (was.scale - is.scale).cwiseAbs().maxCoeff();
            if (std::max({moved_m, turned, scaled}) <= tolerance) continue;
            drift.push_back(fmt::format("{} rests {:.3f} mm and {:.3f}° away{}", name, mm_per_m * moved_m,
                                        degrees(was.rotation.angularDistance(is.rotation)),
                                        scaled > tolerance ? ", at another scale" : ""));
        }
    }
    return drift;
}

std::string drift_message(std::span<const std::string> drift, const Path& target, const Path& game_rig) {
    constexpr std::size_t most_listed = 8;
    const std::vector<std::string> repin{"fitgate",    "verify-target",
                                         "--game-rig", game_rig.string(),
                                         "--target",   target.empty() ? "target.glb" : target.string(),
                                         "--repin"};
    return fmt::format(
        "{}: {} of its bones differ from {}:\n  {}\nIf the game's rig was changed on purpose, pin it with the "
        "command below, then convert every take again with that --target.\n  {}",
        game_rig.string(), drift.size(), target.empty() ? "the canonical rig" : target.string(),
        join(drift.first(std::min(drift.size(), most_listed)), "\n  "), shell_command(repin));
}

}  // namespace fitgate
