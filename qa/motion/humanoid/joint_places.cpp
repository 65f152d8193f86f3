#include "qa/motion/humanoid/joint_places.h"

#include <algorithm>

#include "qa/motion/humanoid/bind_alignment.h"

namespace fitgate {

Skeleton rig_through(const Skeleton& rig, const JointPlaces& places) {
    SourceMotion figure;
    for (const std::optional<Vec3>& place : places) {
        figure.is_mapped.push_back(place.has_value());
        figure.bind.push_back({place.value_or(Vec3::Zero())});
    }
    const std::vector<Quat> turns = align_to_bind(figure, rig);
    std::vector<Affine> world = rest_world_transforms(rig);
    Skeleton fitted = rig;
    for (BoneIndex bone = 0; bone < rig.size(); ++bone) {
        const BoneIndex parent = rig[bone].parent;
        const Affine above = parent == no_bone ? Affine::Identity() : world[parent];
        world[bone].linear() = turns[bone] * world[bone].linear();
        world[bone].translation() = places[bone].value_or(above * rig[bone].rest.translation);
        const Transform local = decompose(above.inverse() * world[bone]);
        fitted.bones[bone].rest.translation = local.translation;
        fitted.bones[bone].rest.rotation = local.rotation;
    }
    return fitted;
}

bool has_canonical_limbs(const Skeleton& rig) {
    return std::ranges::all_of(required_bones(),
                               [&](const std::string& name) { return find_bone(rig, name) != no_bone; });
}

}  // namespace fitgate
