#pragma once

#include <optional>

#include "qa/model/skeleton.h"

namespace fitgate {

/// The bones of a rig that no map names, but that should not just ride their parents: twist bones, which spread a
/// limb's twist along it, and share bones, which take half of a joint's bend.
class HelperBones {
public:
    /// `own_bones` has one for each bone of `canonical`.
    HelperBones(const Skeleton& own, const Skeleton& canonical, std::span<const BoneIndex> own_bones);

    /// By bone, its turn from rest in the world. Those of the mapped bones must be there.
    void add_turns(std::span<std::optional<Quat>> turns) const;

private:
    /// It turns as `limb` does, and by `share` of how `to` turns against `from`.
    struct Helper {
        BoneIndex bone, limb, from, to;
        float share;
        std::optional<Vec3> twist_axis;
    };
    std::vector<Helper> helpers_;
};

}  // namespace fitgate
