#include "qa/analysis/patches/weight_mismatch.h"

#include <algorithm>
#include <utility>

namespace fitgate {

namespace {

/// A few vertices that a garment's own bone holds back can lie between anchors, so this looks at the cloth that sank.
BoneIndex own_bone_under(const Fitting& fitting, const Patch& patch, float least_share) {
    const Skeleton& skeleton = fitting.character.skeleton;
    if (std::ranges::all_of(skeleton.bones, &std::string::empty, &Bone::garment_file)) return no_bone;
    std::vector<float> weights(skeleton.bones.size(), 0);
    for (const Cell& cell : patch.cells)
        fitting.add_bone_weights(patch.cover->outer, cell.wall.triangle, cell.wall.place,
                                 1.0F / static_cast<float>(patch.cells.size()), weights);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].garment_file.empty() || weights[bone] < least_share) weights[bone] = 0;
    }
    return heaviest_bone(weights);
}

}  // namespace

WeightMismatch find_weight_mismatch(const Fitting& fitting, const Patch& patch) {
    constexpr std::size_t most_samples = 32;
    constexpr float noticeable = 0.1F;
    const std::size_t step = patch.cells.size() / most_samples + 1;
    const std::size_t sample_count = (patch.cells.size() + step - 1) / step;
    const float share = 1.0F / static_cast<float>(sample_count);
    // What already shows at rest is a matter of shape, unless the pose has made it far deeper.
    float sunk_share = 0;
    float sunk_m = 0;
    for (std::size_t i = 0; i < patch.cells.size(); i += step) {
        const float gap_m = patch.cover->anchors[patch.cells[i].tile].spot.distance_m;
        sunk_share += gap_m < 0 ? share : 0;
        sunk_m = std::max(sunk_m, -gap_m);
    }
    const bool shows_at_rest = sunk_share > noticeable;
    if (shows_at_rest && patch.depth_m < 2 * sunk_m + fitting.tolerances.bite_m) return {};

    const Skeleton& skeleton = fitting.character.skeleton;
    std::vector<float> inner(skeleton.bones.size(), 0);
    std::vector<float> outer(skeleton.bones.size(), 0);
    for (std::size_t i = 0; i < patch.cells.size(); i += step) {
        const Cell& cell = patch.cells[i];
        const Spot& anchor = patch.cover->anchors[cell.tile].spot;

        fitting.add_bone_weights(patch.cover->inner, cell.triangle,
                                 middle_of(fitting.surfaces[patch.cover->inner].tiles[cell.tile]), share, inner);
        fitting.add_bone_weights(patch.cover->outer, anchor.triangle, anchor.place, share, outer);
    }

    // A second armature's bone stands for the first's of that name.
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        for (std::vector<float>* weights : {&inner, &outer}) {
            if ((*weights)[bone] == 0) continue;
            const float weight = std::exchange((*weights)[bone], 0);
            (*weights)[find_bone(skeleton, skeleton[bone].name)] += weight;
        }
    }

    WeightMismatch mismatch;
    std::vector<float> neglect(inner.size(), 0);
    std::vector<float> stray(inner.size(), 0);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        neglect[bone] = std::max(inner[bone] - outer[bone], 0.0F);
        mismatch.share += neglect[bone];
        if (inner[bone] >= 0.01F || outer[bone] <= noticeable) continue;
        // A parent that the garment follows instead of its child is stiffness, and the child is the one to name.
        BoneIndex above = patch.bone;
        while (above != no_bone && above != bone) above = skeleton[above].parent;
        if (above == no_bone) stray[bone] = outer[bone];
    }
    if (shows_at_rest && heaviest_bone(stray) == no_bone) return {};
    mismatch.bone = mismatch.share < noticeable       ? own_bone_under(fitting, patch, noticeable)
                    : heaviest_bone(stray) == no_bone ? heaviest_bone(neglect)
                                                      : heaviest_bone(stray);
    // Cloth on a spring is meant to go its own way.
    for (const SpringChain& chain : skeleton.springs) {
        if (std::ranges::count(chain.bones, mismatch.bone, &SpringBone::bone) > 0) return {};
    }
    return mismatch;
}

}  // namespace fitgate
