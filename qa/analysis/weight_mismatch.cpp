#include "qa/analysis/weight_mismatch.h"

#include <algorithm>

namespace fitgate {

WeightMismatch find_weight_mismatch(const Fitting& fitting, const Patch& patch) {
    const Skeleton& skeleton = fitting.character.skeleton;
    std::vector<float> inner(skeleton.bones.size(), 0);
    std::vector<float> outer(skeleton.bones.size(), 0);
    constexpr std::size_t most_samples = 32;
    const std::size_t step = patch.cells.size() / most_samples + 1;
    const float share = 1.0F / static_cast<float>((patch.cells.size() + step - 1) / step);
    float sunk_share = 0;
    for (std::size_t i = 0; i < patch.cells.size(); i += step) {
        const Cell& cell = patch.cells[i];
        const Spot& anchor = patch.cover->anchors[cell.tile].spot;
        if (anchor.distance_m < 0) sunk_share += share;
        fitting.add_bone_weights(patch.cover->inner, cell.triangle,
                                 middle_of(fitting.surfaces[patch.cover->inner].tiles[cell.tile]), share, inner);
        fitting.add_bone_weights(patch.cover->outer, anchor.triangle, anchor.place, share, outer);
    }

    constexpr float noticeable = 0.1F;
    WeightMismatch mismatch;
    std::vector<float> neglect(inner.size(), 0);
    std::vector<float> stray(inner.size(), 0);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        neglect[bone] = std::max(inner[bone] - outer[bone], 0.0F);
        mismatch.share += neglect[bone];
        // A parent that the garment follows instead of its child is stiffness, and the child is the one to name.
        bool is_parent = false;
        for (BoneIndex above = patch.bone; above != no_bone; above = skeleton[above].parent) is_parent |= above == bone;
        if (!is_parent && inner[bone] < 0.01F && outer[bone] > noticeable) stray[bone] = outer[bone];
    }
    // What already shows at rest is a matter of shape, whatever the weights.
    if (mismatch.share < noticeable || sunk_share > noticeable) return mismatch;
    mismatch.bone = heaviest_bone(stray) == no_bone ? heaviest_bone(neglect) : heaviest_bone(stray);
    return mismatch;
}

}  // namespace fitgate
